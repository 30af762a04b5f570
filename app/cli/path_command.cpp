#include "app/cli/inputs.h"
#include "app/cli/output.h"
#include "nav/agent/smoothing.h"
#include "nav/core/stopwatch.h"
#include "nav/io/words.h"
#include "nav/query/mesh_map.h"

namespace app::cli {
namespace {

struct SmoothedRoute {
    std::vector<nav::RoutePoint> curve;
    std::size_t turns = 0;
    double clearance = nav::infinity;  ///< Without a route, JSON has null.
};

struct PathAnswer {
    nav::Route route;
    double microseconds = 0;
    std::optional<SmoothedRoute> smoothed;
};

SmoothedRoute smoothed_route(const nav::Map& map, const nav::Route& route, const nav::Filter& filter,
                             nav::Scratch& scratch) {
    if (route.points.empty()) return {};
    const auto shortened = nav::shorten(map, route.points, filter);
    SmoothedRoute smoothed{nav::smooth(map, shortened, filter), nav::count_turns(shortened)};
    smoothed.clearance = nav::least_clearance(map, smoothed.curve, scratch);
    return smoothed;
}

std::vector<nav::Vec3> positions_of(const std::vector<nav::RoutePoint>& points) {
    std::vector<nav::Vec3> positions;
    for (const nav::RoutePoint& point : points) positions.push_back(point.position);
    return positions;
}

void print_path_json(const PathAnswer& answer) {
    const nav::Route& route = answer.route;
    std::vector<JsonLine> links;
    for (std::size_t i = 0; i < route.points.size(); ++i) {
        const auto& link = route.points[i].link;
        if (link) links.emplace_back().add("point", i).add("link", link->index).add("kind", name_of(link->kind));
    }
    JsonLine line;
    line.add("status", name_of(route.status)).add("length", route.length).add("length_xz", route.length_xz);
    line.add("cost", route.cost).add("optimal", route.optimal);
    if (*route.note != '\0') line.add("note", route.note);
    line.add("points", positions_of(route.points)).add("links", links);
    if (const auto& smoothed = answer.smoothed) {
        line.add("smooth", positions_of(smoothed->curve)).add("turns", smoothed->turns);
        line.add("min_clearance", smoothed->clearance);
    }
    line.add("expanded", route.expanded).add("search_us", std::round(answer.microseconds * 1000) / 1000).print();
}

void print_path_summary(const PathAnswer& answer, const std::string& label) {
    const nav::Route& route = answer.route;
    std::string line = nav::text(label, name_of(route.status), ": ");
    if (route.status == nav::Status::off_map)
        return print(line, "the start or the goal is too far from walkable ground");
    if (route.status == nav::Status::unreachable && !route.points.empty()) line += "the nearest spot is reached in ";
    if (!route.points.empty())
        line += nav::text(nav::fixed(route.length, 2), " m, cost ", nav::fixed(route.cost, 2), ", ");
    if (answer.smoothed && !route.points.empty()) {
        line +=
            nav::text(answer.smoothed->turns, " turns, clearance ", nav::fixed(answer.smoothed->clearance, 2), " m, ");
    }
    print(line, route.expanded, " nodes expanded in ", nav::fixed(answer.microseconds, 1), " \u00b5s");
}

void print_path_points(const PathAnswer& answer) {
    const nav::Route& route = answer.route;
    for (const nav::RoutePoint& point : route.points) {
        print("  ", point_text(point.position),
              point.link ? nav::text("  then by link ", point.link->index + 1, " (", name_of(point.link->kind), ')')
                         : "");
    }
    if (route.status == nav::Status::reached && !route.optimal && *route.note != '\0') print(route.note);
    if (route.status == nav::Status::unreachable)
        print("navtool explain, with the same ends, says what is in the way.");
}

/// A misspelled area would otherwise change nothing, and say nothing.
void warn_of_unknown_areas(const nav::Filter& filter, const Source& source) {
    std::vector<nav::AreaType> areas = nav::area_types(*source.level, source.scene.props);
    if (source.mesh) areas.assign(source.mesh->areas().begin(), source.mesh->areas().end());
    std::vector<std::string_view> names;
    for (const nav::AreaType& area : areas) names.push_back(area.name);
    for (const nav::Filter::Cost& cost : filter.costs) {
        if (std::find(names.begin(), names.end(), cost.area) != names.end()) continue;
        warn(nav::text("there is no area ", nav::in_quotes(cost.area), "; the nearest is ",
                       nav::in_quotes(nav::nearest_word(cost.area, names))));
    }
}

nav::Result<Exit> run_path(const Arguments& arguments) {
    constexpr std::size_t queries_worth_landmarks = 100;
    auto request = request_of(arguments);
    if (!request) return request.error();
    const auto source = open_input(arguments);
    if (!source) return source.error();
    const auto list = queries_of(arguments, *source);
    if (!list) return list.error();
    warn_of_unknown_areas(request->filter, *source);
    const auto built = map_of(arguments, *source, *jobs_of(arguments));
    if (!built) return built.error();
    std::shared_ptr<const nav::Map> map = built->map;
    const auto algorithm = nav::find_algorithm(*map, nav::lower_case(arguments.text("--algorithm").value_or("")));
    if (!algorithm) return algorithm.error();
    request->algorithm = (*algorithm)->name;
    if (request->algorithm == "shortest" && list->queries.size() >= queries_worth_landmarks) {
        map = std::make_shared<const nav::MeshMap>(nav::MeshMap{*built->mesh}.with_landmarks());
    }

    nav::Scratch scratch;
    for (std::size_t i = 0; i < list->queries.size(); ++i) {
        request->start = list->queries[i].start;
        request->goal = list->queries[i].goal;
        const nav::Stopwatch watch;
        auto route = map->find_route(*request, scratch);
        const double microseconds = watch.milliseconds() * 1000;
        if (!route) return route.error();
        PathAnswer answer{*std::move(route), microseconds};
        if (arguments.has("--smooth")) answer.smoothed = smoothed_route(*map, answer.route, request->filter, scratch);
        if (arguments.json()) {
            print_path_json(answer);
        } else {
            print_path_summary(answer, list->queries.size() > 1 ? nav::text(i + 1, "  ") : "");
            if (list->queries.size() == 1) print_path_points(answer);
        }
    }
    return Exit::done;
}

}  // namespace

Command path_command() {
    const Options own{
        {"--algorithm", Takes::text, "NAME",
         "astar, bfs, dfs, dijkstra, greedy; jps, theta on grids; shortest, fast on meshes (shortest, or else astar)"},
        {"--smooth", Takes::nothing, "", "Add the curve that the agent walks, its turns and its least clearance"}};
    return {
        .name = "path",
        .summary = "Find routes",
        .examples = {"path keep.obj --from 1,0,1 --to 9,0,9",
                     "path keep.nav --queries patrols.csv --cost mud=10 --json",
                     "path arena.map --queries arena.map.scen --algorithm jps"},
        .options = query_options() + map_options() + own + search_options(),
        .run = run_path,
    };
}

}  // namespace app::cli
