#include "app/model/session.h"
#include "app/ui/bake/bake_ui.h"
#include "app/ui/widgets/widgets.h"

namespace app {
namespace {

struct CutAwayState {
    Revision opened = 0;
};

bool is_tall_enough_to_cut(Context& context) {
    const nav::Bounds& bounds = context.session.level_bounds();
    return context.cut_height || (!bounds.empty() && bounds.size().y > context.session.settings().height);
}

void cut_away_panel(Context& context) {
    const Session& session = context.session;
    const nav::Bounds& bounds = session.level_bounds();
    double height = context.cut_height.value_or(bounds.max.y);
    const SliderSpec spec{
        .label = "Height",
        .unit = "m",
        .help = "Hides all that is higher, so that you can see and click inside. The bake ignores it.",
        .min = bounds.min.y,
        .max = bounds.max.y,
        .reset = bounds.max.y,
        .decimals = 1};
    if (slider_row(spec, height))
        context.cut_height = height < bounds.max.y - 0.05 ? std::optional{height} : std::nullopt;
    if (!session.scene().query) return;
    begin_row("Storey of");
    const double headroom = 0.9 * session.settings().height;  // No ceiling over walkable ground is lower.
    if (button("Start")) context.cut_height = session.scene().query->start.y + headroom;
    ImGui::SameLine();
    if (button("Goal")) context.cut_height = session.scene().query->goal.y + headroom;
}

}  // namespace

void add_cut_away(Registry& registry) {
    registry.panels.push_back(
        {.name = "Cut away", .draw = cut_away_panel, .when = is_tall_enough_to_cut, .open = false, .order = 80});
    registry.updates.emplace_back([](Context& context) {
        Revision& opened = context.state<CutAwayState>().opened;
        if (opened != 0 && opened != context.session.opened()) context.cut_height.reset();
        opened = context.session.opened();
    });
}

}  // namespace app
