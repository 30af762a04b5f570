#include "app/ui/files/dialog.h"

#include <algorithm>

#include "app/ui/widgets/widgets.h"
#include "engine/gui.h"

namespace app {

bool dialog(const char* title, bool shown, float width, const std::function<void()>& fill) {
    if (shown && !ImGui::IsPopupOpen(title)) ImGui::OpenPopup(title);
    if (!ImGui::IsPopupOpen(title)) return false;
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({display.x / 2, display.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize({std::min(em(width), display.x - em(2)), 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(1.1F), em(1)});
    const bool open = ImGui::BeginPopupModal(title, nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
    ImGui::PopStyleVar();
    if (!open) return false;
    if (shown) {
        {
            const FontScope face{FontScope::title};
            label(title);
        }
        ImGui::Spacing();
        fill();
    } else {
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
    return shown && engine::escape_pressed();
}

}  // namespace app
