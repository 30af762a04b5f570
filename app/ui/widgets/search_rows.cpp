#include "app/ui/widgets/search_rows.h"

#include "app/ui/widgets/widgets.h"
#include "nav/agent/smoothing.h"
#include "nav/search/heuristic.h"

namespace app {
namespace {

void map_kind_row(const Session& session, nav::MapKind& chosen) {
    static constexpr auto all = std::to_array<Choice>({
        {"Mesh", "Convex polygons with exact edges: what games ship."},
        {"Grid", "Square cells, in any number of storeys."},
        {"Waypoints", "A graph of spots that see each other."},
    });
    std::vector<Choice> choices;
    std::vector<nav::MapKind> kinds;
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (!session.available(static_cast<nav::MapKind>(i))) continue;
        choices.push_back(all[i]);
        kinds.push_back(static_cast<nav::MapKind>(i));
    }
    int index = static_cast<int>(std::ranges::find(kinds, chosen) - kinds.begin());
    if (segments_row("", choices, index)) chosen = kinds[index];
}

const nav::AlgorithmInfo& algorithm_row(const nav::Map& map, std::string& chosen) {
    const auto algorithms = map.algorithms();
    std::vector<Choice> choices;
    int index = 0;
    for (const nav::AlgorithmInfo& algorithm : algorithms) {
        if (algorithm.name == chosen) index = static_cast<int>(choices.size());
        choices.push_back({algorithm.label, algorithm.summary});
    }
    if (choice_row("Algorithm", choices, index)) chosen = algorithms[index].name;
    return algorithms[index];
}

void heuristic_row(std::optional<nav::Heuristic>& chosen) {
    std::vector<std::string> names;
    for (const nav::Heuristic heuristic : nav::all_heuristics) names.emplace_back(name_of(heuristic))[0] += 'A' - 'a';
    std::vector<Choice> choices{{"Best safe one", "The tightest estimate that is never too high on this map."}};
    for (std::size_t i = 0; i < names.size(); ++i) choices.push_back({names[i], summary_of(nav::all_heuristics[i])});
    int index = chosen ? 1 + static_cast<int>(*chosen) : 0;
    if (!choice_row("Heuristic", choices, index)) return;
    chosen = index == 0 ? std::nullopt : std::optional{nav::all_heuristics[index - 1]};
}

}  // namespace

bool search_rows(Session& session, SearchOptions& options) {
    const SearchOptions before = options;
    map_kind_row(session, options.map);
    const auto map = session.map(options.map);
    if (!map) {
        const std::string& error = session.task(options.map).error();
        note(error.empty() ? "The map is being made…" : error, error.empty() ? Tone::plain : Tone::bad);
        return options != before;
    }
    const nav::AlgorithmInfo& algorithm = algorithm_row(*map, options.algorithm);
    if (algorithm.uses_neighborhood && options.map == nav::MapKind::grid) {
        static constexpr auto choices = std::to_array<Choice>(
            {{"4", "Straight steps only."}, {"8", "Diagonals too. They cost √2, and never cut a corner."}});
        int index = options.neighborhood == 4 ? 0 : 1;
        if (segments_row("Neighbors", choices, index)) options.neighborhood = index == 0 ? 4 : 8;
    }
    if (algorithm.uses_heuristic) heuristic_row(options.heuristic);
    return options != before;
}

std::string clearance_text(double meters) {
    if (meters >= nav::widest_clearance) return nav::text("over ", nav::fixed(nav::widest_clearance, 0), " m");
    return nav::meters_text(meters);
}

bool setting_row(const nav::SettingInfo& info, nav::BakeSettings& settings) {
    const bool in_degrees = info.unit == "degrees";
    double& value = settings.*info.field;
    const SliderSpec spec{info.label,
                          in_degrees ? "°" : info.unit,
                          info.help,
                          info.usual_min,
                          info.usual_max,
                          nav::BakeSettings{}.*info.field,
                          info.whole || in_degrees ? 0 : 2};
    return slider_row(spec, value);
}

}  // namespace app
