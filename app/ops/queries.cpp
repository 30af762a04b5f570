#include "app/ops/queries.h"

#include "nav/io/file.h"
#include "nav/io/moving_ai.h"
#include "nav/io/query_csv.h"

namespace app {

nav::Result<QueryList> read_queries(const std::filesystem::path& file, const Source& source) {
    const auto content = nav::read_text(file);
    if (!content) return content.error();
    if (nav::ending_of(file) != ".scen") {
        auto queries = nav::parse_query_csv(*content);
        if (!queries) return queries.error();
        return QueryList{*std::move(queries)};
    }

    const auto scenarios = nav::parse_scenarios(*content);
    if (!scenarios) return scenarios.error();
    const bool names_cells = source.map && source.map->kind() == nav::MapKind::grid;
    const nav::Vec2 to_center{names_cells ? 0.5 : 0};
    QueryList list;
    for (const nav::Scenario& scenario : *scenarios) {
        list.queries.push_back(
            {nav::at_height(scenario.start + to_center, 0), nav::at_height(scenario.goal + to_center, 0)});
        list.lengths.push_back(scenario.length);
    }
    return list;
}

}  // namespace app
