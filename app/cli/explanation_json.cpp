#include "app/cli/explanation_json.h"

namespace app::cli {
namespace {

JsonLine json_of_fix(const nav::Fix& fix) {
    JsonLine settings;
    for (const nav::SettingInfo& info : nav::setting_table()) settings.add(info.key, fix.settings.*info.field);
    std::vector<JsonLine> links;
    for (const nav::Link& link : fix.props.links) {
        links.emplace_back()
            .add("kind", name_of(link.kind))
            .add("from", link.from)
            .add("to", link.to)
            .add("two_way", link.two_way);
    }
    return JsonLine{}.add("label", fix.label).add("settings", settings).add("links", links);
}

}  // namespace

JsonLine json_of(const nav::Finding& finding) {
    JsonLine line;
    line.add("reason", name_of(finding.reason)).add("at", finding.at);
    line.add("measured", finding.measured.value_or(nav::infinity)).add("limit", finding.limit.value_or(nav::infinity));
    return line.add("message", finding.message).add("remedy", finding.remedy);
}

JsonLine json_of(const nav::RouteExplanation& explanation, const nav::Vec3& goal) {
    std::vector<JsonLine> barriers;
    for (const nav::Finding& barrier : explanation.barriers) barriers.push_back(json_of(barrier));
    std::vector<JsonLine> fixes;
    for (const nav::Fix& fix : explanation.fixes) fixes.push_back(json_of_fix(fix));
    JsonLine line =
        barriers.empty() ? json_of(nav::Finding{{nav::Reason::ok, goal}, {}, "There is a route."}) : barriers.front();
    return line.add("status", name_of(explanation.status)).add("barriers", barriers).add("fixes", fixes);
}

}  // namespace app::cli
