#pragma once

#include <optional>
#include <string>

#include "engine/input.h"

struct GLFWwindow;

namespace engine {

/// A window with an OpenGL 3.3 core context, which is current on the thread that made it.
class Window {
public:
    /// The size is in pixels at 100% scale. Throws std::runtime_error with the cause if there can be no window.
    Window(int width, int height);
    ~Window();
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    /// Of the framebuffer.
    [[nodiscard]] Rect area() const;
    /// What the desktop asks for: 2 at 200%.
    [[nodiscard]] double scale() const;
    void set_title(const std::string& title);
    [[nodiscard]] std::string clipboard() const;
    void set_clipboard(const std::string& text);

    /// Sleeps until there is input, the window needs painting, `wake` is called, or the time is over.
    void wait(std::optional<double> seconds);
    /// Any thread may call this while a window exists.
    static void wake();
    [[nodiscard]] InputQueue& input() { return input_; }
    /// Whether the window has lost its picture since the last `present`.
    [[nodiscard]] bool damaged() const { return damaged_; }
    void present();

private:
    void listen_to_mouse();
    void listen_to_keys();
    void listen_to_desktop();
    /// Fills in where the mouse is and what is held.
    static void queue(GLFWwindow* handle, Event event);
    static Window& of(GLFWwindow* handle);

    GLFWwindow* handle_ = nullptr;
    InputQueue input_;
    Vec2 mouse_{-1};
    Modifiers modifiers_;
    std::string title_;
    bool damaged_ = true;
};

}  // namespace engine
