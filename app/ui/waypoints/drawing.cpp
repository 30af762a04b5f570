#include "app/ui/waypoints/drawing.h"

#include "app/model/session.h"
#include "nav/draw/waypoints.h"

namespace app {
namespace {

struct WaypointDrawing {
    std::optional<Latest<nav::DrawList>> latest;
    std::shared_ptr<const nav::DrawList> nothing = std::make_shared<const nav::DrawList>();
};

}  // namespace

std::shared_ptr<const nav::DrawList> waypoint_drawing(Context& context) {
    Session& session = context.session;
    session.need(nav::MapKind::waypoints);
    auto& [latest, nothing] = context.state<WaypointDrawing>();
    if (!latest) latest.emplace(session.background(), "");
    if (!session.waypoints()) {
        latest->reset();
        return nothing;
    }
    latest->request(session.waypoints().revision(), [map = session.waypoints()->map](nav::Progress&) {
        nav::DrawList out;
        nav::draw_waypoints(out, *map);
        return out;
    });
    return *latest ? latest->value() : nothing;
}

}  // namespace app
