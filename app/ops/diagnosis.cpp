#include "app/ops/diagnosis.h"

#include "app/ops/maps.h"
#include "nav/core/stopwatch.h"
#include "nav/io/csv_writer.h"
#include "nav/io/words.h"
#include "nav/query/mesh_map.h"

namespace app {
namespace {

/// What the checks of one agent run on.
struct CheckedMap {
    nav::BakeSettings settings;
    std::shared_ptr<const nav::Map> map;
    std::optional<nav::Subject> subject;
};

nav::BakeSettings settings_of_check(const Source& source, const nav::Check& check) {
    const auto& profiles = source.scene.profiles;
    const auto profile = std::ranges::find(profiles, check.profile, &nav::Profile::name);
    return check.profile.empty() || profile == profiles.end() || source.map ? source.scene.settings : profile->settings;
}

nav::Result<CheckedMap> map_to_check(Source source, const nav::BakeSettings& settings, nav::Jobs& jobs,
                                     const CheckOptions& options) {
    if (source.map && !source.mesh) return CheckedMap{settings, source.map};
    source.scene.settings = settings;
    const bool is_baked = options.baked != nullptr && options.baked->settings() == settings;
    const auto subject = is_baked ? *options.baked : subject_of(source, jobs, options.progress);
    if (!subject) return subject.error();
    return CheckedMap{settings, std::make_shared<const nav::MeshMap>(subject->mesh), *subject};
}

}  // namespace

nav::Result<nav::Subject> subject_of(const Source& source, nav::Jobs& jobs, nav::Progress* progress) {
    if (source.mesh)
        return nav::Subject{
            *source.mesh, nullptr, {.links = {source.mesh->links().begin(), source.mesh->links().end()}}};
    const auto baked = bake_source(source, {&jobs, progress});
    if (!baked) return baked.error();
    return nav::Subject{baked->mesh, baked->plan, source.scene.props};
}

nav::Result<std::vector<CheckOutcome>> run_checks(const Source& source, nav::Jobs& jobs, const CheckOptions& options) {
    std::vector<CheckedMap> maps;
    std::vector<CheckOutcome> outcomes;
    nav::Scratch scratch;
    for (const nav::Check& check : source.scene.checks) {
        const nav::BakeSettings settings = settings_of_check(source, check);
        auto checked = std::ranges::find(maps, settings, &CheckedMap::settings);
        if (checked == maps.end()) {
            auto made = map_to_check(source, settings, jobs, options);
            if (!made)
                return check.profile.empty()
                           ? made.error()
                           : nav::fail("profile ", nav::in_quotes(check.profile), ": ", made.error().message);
            checked = maps.insert(maps.end(), *std::move(made));
        }
        const nav::Stopwatch watch;
        CheckOutcome outcome{check, nav::run_check(check, *checked->map, scratch)};
        if (options.explain && checked->subject && !outcome.result.passed &&
            outcome.result.status != nav::Status::reached) {
            auto explanation = nav::explain_route(*checked->subject, {.start = check.from, .goal = check.to},
                                                  {&jobs, options.progress});
            if (!explanation) return explanation.error();
            outcome.explanation = *std::move(explanation);
        }
        outcome.milliseconds = watch.milliseconds();
        outcomes.push_back(std::move(outcome));
    }
    return outcomes;
}

std::string place_text(const nav::Vec3& point) {
    return nav::text("at ", nav::rounded(point.x, 2), ",", nav::rounded(point.y, 2), ",", nav::rounded(point.z, 2));
}

std::vector<std::string> lines_of(const nav::RouteExplanation& explanation) {
    std::vector<std::string> lines;
    for (const nav::Finding& barrier : explanation.barriers) {
        const std::string number = explanation.barriers.size() > 1 ? nav::text(lines.size() + 1, ". ") : "";
        lines.push_back(nav::text(number, name_of(barrier.reason), " ", place_text(barrier.at), ": ", barrier.message,
                                  " ", barrier.remedy));
    }
    for (const nav::Fix& fix : explanation.fixes)
        lines.push_back(nav::text("Confirmed by a trial bake: ", fix.label, "."));
    return lines;
}

nav::Result<nav::Sweep> sweep_source(const Source& source, const std::string& profile, const nav::SweepRange& range,
                                     nav::Jobs& jobs, nav::Progress* progress) {
    if (source.map || source.level->triangles.empty()) return bake_source(source).error();
    std::vector<nav::Check> checks = source.scene.checks;
    std::erase_if(checks, [&](const nav::Check& check) { return check.profile != profile; });
    return nav::sweep_setting(source.level, source.scene.props, source.scene.settings, checks, range, jobs, progress);
}

std::string sweep_csv(const nav::Sweep& sweep) {
    nav::CsvWriter csv;
    csv.row(sweep.setting->key, "bake_ms", "polygons", "area", "islands", "checks_passed", "checks", "problem");
    for (const nav::SweepPoint& point : sweep.points) {
        csv.cell(point.value).cell(point.bake_milliseconds, 2).cell(point.polygons).cell(point.area, 2);
        csv.row(point.islands, point.checks_passed, sweep.check_count, point.problem);
    }
    return csv.content();
}

}  // namespace app
