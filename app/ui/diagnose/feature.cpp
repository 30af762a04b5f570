#include "app/ui/diagnose/diagnose_ui.h"
#include "app/ui/features.h"

namespace app {

void add_diagnose_feature(Registry& registry) {
    add_heat_maps(registry);
    add_pinned_bake(registry);
    add_level_report(registry);
    add_sweep(registry);
    add_checks(registry);
    add_spot_explanation(registry);
    add_route_explanation(registry);
}

nav::Subject subject_of(const DerivedMesh& derived) {
    return {derived.mesh(), derived.plan, derived.props};
}

bool mesh_is_at_rest(const Session& session) {
    return session.mesh() && !session.mesh().busy() && !session.dragging();
}

bool clickable_text(int id, std::string_view text, bool chosen, ImU32 color) {
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x;
    const char* const end = text.data() + text.size();
    ImGui::PushID(id);
    const bool clicked =
        ImGui::Selectable("##row", chosen, 0, {width, ImGui::CalcTextSize(text.data(), end, false, width).y});
    ImGui::PopID();
    ImGui::GetWindowDrawList()->AddText(ImGui::GetFont(), ImGui::GetFontSize(), at, color, text.data(), end, width);
    return clicked;
}

}  // namespace app
