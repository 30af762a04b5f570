#include "engine/input.h"

namespace engine {

std::string Event::chord() const {
    return std::string{modifiers.ctrl ? "Ctrl+" : ""} + (modifiers.alt ? "Alt+" : "") +
           (modifiers.shift ? "Shift+" : "") + name;
}

void InputQueue::push(Event event) {
    events_.push_back(std::move(event));
}

std::vector<Event> InputQueue::take_frame() {
    std::vector<Event> taken;
    if (events_.empty()) return taken;
    const Event::Kind kind = events_.front().kind;
    const bool adds_up = kind == Event::Kind::move || kind == Event::Kind::wheel || kind == Event::Kind::character;
    do {
        taken.push_back(std::move(events_.front()));
        events_.pop_front();
    } while (adds_up && !events_.empty() && events_.front().kind == kind);
    return taken;
}

}  // namespace engine
