#include "app/ops/compare.h"

#include "nav/agent/smoothing.h"
#include "nav/core/random.h"
#include "nav/core/stopwatch.h"

namespace app {
namespace {

nav::RouteRequest request_for(const Contender& contender, const nav::Query& query) {
    nav::RouteRequest request = contender.request;
    request.start = query.start;
    request.goal = query.goal;
    request.listener = nullptr;
    return request;
}

bool is_canceled(const nav::Progress* progress) {
    return progress != nullptr && progress->canceled;
}

nav::Result<Figures> figures_of(const Contender& contender, const nav::Query& query, nav::Scratch& scratch,
                                const CompareOptions& options) {
    const nav::RouteRequest request = request_for(contender, query);
    Figures figures;
    std::vector<double> times;
    double spent = 0;
    const auto wants_another = [&] {
        constexpr double longest_hiccup_ms = 100;  // One slow run may be the machine's doing.
        const double patience =
            times.size() == 1 ? std::max(options.patience_ms, longest_hiccup_ms) : options.patience_ms;
        return std::ssize(times) < options.repeats && spent < patience;
    };
    while (times.empty() || wants_another()) {
        if (is_canceled(options.progress)) return nav::fail("the comparison was canceled");
        const nav::Stopwatch watch;
        auto route = contender.map->find_route(request, scratch);
        spent += times.emplace_back(watch.milliseconds());
        if (!route) return route.error();
        figures.route = *std::move(route);
    }
    // Of two in the middle the lower counts, since a first run may have had to allocate.
    std::ranges::sort(times);
    figures.microseconds = 1000 * times[(times.size() - 1) / 2];
    if (!figures.route.points.empty()) {
        const auto shortened = nav::shorten(*contender.map, figures.route.points, request.filter);
        figures.turns = nav::count_turns(shortened);
        figures.clearance = nav::least_clearance(*contender.map, shortened, scratch);
    }
    return figures;
}

/// Where no contender is sure to have found a map's best route, its default algorithm is asked too.
double shortest_length(std::span<const Contender> contenders, std::span<const Figures> all, const nav::Query& query,
                       nav::Scratch& scratch) {
    double shortest = nav::infinity;
    std::vector<const nav::Map*> settled;
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (all[i].reached()) shortest = std::min(shortest, all[i].route.length_xz);
        if (all[i].route.optimal) settled.push_back(contenders[i].map.get());
    }
    for (std::size_t i = 0; i < all.size(); ++i) {
        const nav::Map* map = contenders[i].map.get();
        if (!all[i].reached() || std::ranges::count(settled, map) > 0) continue;
        settled.push_back(map);
        nav::RouteRequest request = request_for(contenders[i], query);
        request.algorithm.clear();
        request.heuristic.reset();
        const auto best = map->find_route(request, scratch);
        if (best && best->status == nav::Status::reached) shortest = std::min(shortest, best->length_xz);
    }
    return shortest;
}

}  // namespace

nav::Result<std::vector<Contender>> contenders_on(const std::shared_ptr<const nav::Map>& map,
                                                  const nav::RouteRequest& request,
                                                  std::span<const std::string> algorithms) {
    std::vector<Contender> contenders;
    const auto add = [&](const nav::AlgorithmInfo& algorithm) {
        contenders.push_back({std::string{algorithm.label}, map, request});
        contenders.back().request.algorithm = algorithm.name;
    };
    if (algorithms.empty()) std::ranges::for_each(map->algorithms(), add);
    for (const std::string& name : algorithms) {
        const auto algorithm = nav::find_algorithm(*map, name);
        if (!algorithm) return algorithm.error();
        add(**algorithm);
    }
    return contenders;
}

nav::Result<std::vector<Figures>> compare(std::span<const Contender> contenders, const nav::Query& query,
                                          nav::Scratch& scratch, const CompareOptions& options) {
    std::vector<Figures> all;
    for (const Contender& contender : contenders) {
        auto figures = figures_of(contender, query, scratch, options);
        if (!figures) return figures.error();
        all.push_back(*std::move(figures));
    }
    const double shortest = shortest_length(contenders, all, query, scratch);
    for (Figures& figures : all) {
        if (figures.reached()) figures.excess = shortest > 0 ? figures.route.length_xz / shortest - 1 : 0;
    }
    return all;
}

nav::Result<Batch> compare_batch(std::span<const Contender> contenders, QueryList queries,
                                 const CompareOptions& options) {
    Batch batch{.queries = std::move(queries)};
    for (const Contender& contender : contenders) batch.labels.push_back(contender.label);
    if (options.progress) options.progress->total = batch.queries.queries.size();
    nav::Scratch scratch;
    for (const nav::Query& query : batch.queries.queries) {
        auto all = compare(contenders, query, scratch, options);
        if (!all) return all.error();
        for (Figures& figures : *all) figures.route.points = std::vector<nav::RoutePoint>{};
        batch.figures.push_back(*std::move(all));
        if (options.progress) options.progress->done = batch.figures.size();
    }
    return batch;
}

QueryList random_queries(const nav::Map& map, const nav::Bounds& bounds, std::size_t count, std::uint64_t seed,
                         const nav::Progress* progress) {
    constexpr std::size_t tries_per_query = 50;
    QueryList list;
    if (bounds.empty()) return list;
    nav::Random random{seed};
    nav::Scratch scratch;
    const double reach = bounds.size().y + nav::length(nav::xz(bounds.size())) / 50;
    const auto any_place = [&] {
        nav::Vec3 point;
        for (int axis = 0; axis < 3; ++axis) point[axis] = random.uniform(bounds.min[axis], bounds.max[axis]);
        return map.snap(point, reach);
    };
    for (std::size_t i = 0; i < count * tries_per_query && list.queries.size() < count && !is_canceled(progress); ++i) {
        const auto start = any_place();
        const auto goal = any_place();
        if (!start || !goal) continue;
        const auto route =
            map.find_route({.start = start->position, .goal = goal->position, .approach = false}, scratch);
        if (route && route->status == nav::Status::reached) list.queries.push_back({start->position, goal->position});
    }
    return list;
}

}  // namespace app
