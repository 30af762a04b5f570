#include "app/cli/inputs.h"

#include <charconv>

#include "app/cli/output.h"
#include "nav/io/file.h"
#include "nav/io/words.h"
#include "nav/search/heuristic.h"

namespace app::cli {
namespace {

Options in_group(const char* group, Options options) {
    for (Option& option : options) option.group = group;
    return options;
}

std::string flag_of(const nav::SettingInfo& setting) {
    std::string flag = nav::text("--", setting.key);
    std::replace(flag.begin(), flag.end(), '_', '-');
    return flag;
}

nav::Result<ImportOverrides> import_overrides(const Arguments& arguments) {
    ImportOverrides overrides{.scale = arguments.number("--scale")};
    if (overrides.scale && *overrides.scale <= 0)
        return nav::fail("scale is ", *overrides.scale, "; it must be above 0");
    if (const auto up = arguments.text("--up")) overrides.z_up = *up == "z";
    for (const std::string& rule : arguments.all("--area")) {
        const auto pieces = nav::split(rule, '=');
        const auto cost = pieces.size() == 3 ? nav::parse_number(pieces[2]) : 1.0;
        if (pieces.size() < 2 || pieces.size() > 3 || !(cost > 0.0)) {
            return nav::fail("--area takes PATTERN=NAME or PATTERN=NAME=COST with a cost above 0, not ",
                             nav::in_quotes(rule));
        }
        overrides.parts.push_back({.pattern = std::string{pieces[0]}, .area = {std::string{pieces[1]}, *cost}});
    }
    for (const std::string& pattern : arguments.all("--exclude")) overrides.parts.push_back({pattern, true});
    return overrides;
}

nav::Result<> choose_profile(nav::Scene& scene, const std::string& name) {
    std::vector<std::string_view> names;
    for (const nav::Profile& profile : scene.profiles) {
        names.push_back(profile.name);
        if (profile.name != name) continue;
        scene.settings = profile.settings;
        return {};
    }
    return nav::fail("there is no profile ", nav::in_quotes(name), "; the input has ",
                     names.empty() ? "none" : nav::one_of(names));
}

/// Decimal, or hexadecimal after "0x".
std::optional<std::uint32_t> parse_flag_bits(std::string_view word) {
    const int base = word.starts_with("0x") ? 16 : 10;
    if (base == 16) word.remove_prefix(2);
    std::uint32_t bits = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), bits, base);
    return error == std::errc{} && end == word.data() + word.size() ? std::optional{bits} : std::nullopt;
}

}  // namespace

Options settings_options() {
    Options bake;
    for (const nav::SettingInfo& setting : nav::setting_table()) {
        const std::string_view first_sentence = setting.help.substr(0, setting.help.find('.'));
        bake.push_back({flag_of(setting), Takes::number, setting.whole ? "N" : "X",
                        nav::text(first_sentence, " (", nav::BakeSettings{}.*setting.field, ' ', setting.unit, ')')});
    }
    bake.push_back({"--profile", Takes::text, "NAME", "Start from the settings of one of the scene's profiles"});
    bake.push_back({"--threads", Takes::count, "N", "Threads to work on (one for each core)"});
    return in_group("Settings (a flag overrides the scene's value)", bake) +
           in_group("Import", {{"--up", Takes::choice, "y|z", "The up axis of the level file (y)"},
                               {"--scale", Takes::number, "F", "Meters for each unit of the level file (1)"},
                               {"--exclude", Takes::text, "PATTERN",
                                "Leave out objects, groups and materials; * is any text", false, true},
                               {"--area", Takes::text, "PATTERN=NAME[=COST]", "Make such parts an area", false, true}});
}

nav::BakeSettings with_flags(nav::BakeSettings settings, const Arguments& arguments) {
    for (const nav::SettingInfo& setting : nav::setting_table()) {
        settings.*setting.field = arguments.number(flag_of(setting)).value_or(settings.*setting.field);
    }
    return settings;
}

nav::Result<Source> open_input(const Arguments& arguments) {
    // Before a long read.
    if (const auto valid = validate(with_flags({}, arguments)); !valid) return valid.error();
    const auto overrides = import_overrides(arguments);
    if (!overrides) return overrides.error();

    auto source = open_source(arguments.inputs.front(), *overrides);
    if (!source) return source;
    nav::Scene& scene = source->scene;
    const nav::BakeSettings own = scene.settings;
    if (const auto profile = arguments.text("--profile")) {
        if (const auto chosen = choose_profile(scene, *profile); !chosen) return chosen.error();
    }
    scene.settings = with_flags(scene.settings, arguments);
    if (source->map && (scene.settings != own || scene.import != nav::ImportSettings{})) {
        source->warnings.push_back(nav::utf8(source->level_file) +
                                   " is used as it is: bake and import settings do not change it");
    }
    warn(source->warnings);
    return source;
}

nav::Result<> check_outputs(const Arguments& arguments, std::initializer_list<std::string_view> flags,
                            const Source& source) {
    std::vector<std::filesystem::path> taken = source.files;
    taken.push_back(source.scene_file);
    for (const std::string_view flag : flags) {
        const auto output = arguments.file(flag);
        if (!output) continue;
        for (const std::filesystem::path& other : taken) {
            std::error_code error;
            if (output->empty() || (*output != other && !equivalent(*output, other, error))) continue;
            return nav::fail(flag, " would overwrite ", nav::utf8(other),
                             ", which this command uses; choose another name");
        }
        taken.push_back(*output);
    }
    return {};
}

std::unique_ptr<nav::Jobs> jobs_of(const Arguments& arguments) {
    constexpr std::size_t most_threads = 1024;
    return nav::make_jobs(std::min(arguments.count("--threads").value_or(0), most_threads));
}

Options map_options() {
    return {{"--map", Takes::choice, "mesh|grid|waypoints", "The kind of map (mesh; grid for a .map file)"}};
}

nav::Result<BuiltMap> map_of(const Arguments& arguments, const Source& source, nav::Jobs& jobs) {
    const auto kind = nav::parse_map_kind(arguments.text("--map").value_or("")).value_or(default_map_kind(source));
    auto built = build_map(source, kind, jobs, &ProgressBar{"Baking"}.progress());
    if (built) warn(built->warnings);
    return built;
}

Options query_options() {
    return {{"--from", Takes::point, "X,Y,Z", "The start"},
            {"--to", Takes::point, "X,Y,Z", "The goal"},
            {"--queries", Takes::text, "FILE", "A .scen file, or a CSV file with the header sx,sy,sz,gx,gy,gz"}};
}

nav::Result<QueryList> queries_of(const Arguments& arguments, const Source& source) {
    const auto from = arguments.point("--from"), to = arguments.point("--to");
    if (const auto file = arguments.file("--queries")) {
        if (from || to) return nav::fail("give either --queries, or --from and --to");
        auto list = read_queries(*file, source);
        if (list && list->queries.empty()) warn(nav::utf8(*file) + " holds no query");
        return list;
    }
    if (from && to) return QueryList{{{*from, *to}}};
    if (from || to) return nav::fail(from ? "--to" : "--from", " is missing");
    if (source.scene.query) return QueryList{{*source.scene.query}};
    return nav::fail("give --from X,Y,Z and --to X,Y,Z, or --queries FILE");
}

Options search_options() {
    std::string heuristics;
    for (const nav::Heuristic heuristic : nav::all_heuristics) {
        heuristics += nav::text(heuristics.empty() ? "" : "|", name_of(heuristic));
    }
    return in_group(
        "Search",
        {{"--neighborhood", Takes::choice, "4|8", "The neighbors of a grid cell (8)"},
         {"--heuristic", Takes::choice, heuristics, "The estimate of what remains (the tightest that is safe)"},
         {"--budget", Takes::count, "NODES", "Answer out_of_budget after expanding this many nodes (no limit)"},
         {"--snap", Takes::number, "METERS", "How far an end may be from the map before it is off_map (2)"},
         {"--cost", Takes::text, "AREA=COST", "Change what an area costs", false, true},
         {"--exclude-flags", Takes::text, "BITS", "Avoid ground and links with these flags (1: shut doors)"}});
}

nav::Result<nav::RouteRequest> request_of(const Arguments& arguments) {
    nav::RouteRequest request;
    request.neighborhood = arguments.text("--neighborhood") == "4" ? 4 : 8;
    request.heuristic = nav::parse_heuristic(arguments.text("--heuristic").value_or(""));
    request.budget = arguments.count("--budget").value_or(request.budget);
    request.snap_distance = arguments.number("--snap").value_or(request.snap_distance);
    for (const std::string& entry : arguments.all("--cost")) {
        const std::size_t equals = entry.rfind('=');
        const auto cost = equals == std::string::npos ? std::nullopt : nav::parse_number(entry.substr(equals + 1));
        if (!cost) return nav::fail("--cost takes AREA=COST, such as mud=5, not ", nav::in_quotes(entry));
        request.filter.costs.push_back({entry.substr(0, equals), *cost});
    }
    if (const auto word = arguments.text("--exclude-flags")) {
        const auto bits = parse_flag_bits(*word);
        if (!bits) return nav::fail("--exclude-flags takes a number such as 5 or 0x5, not ", nav::in_quotes(*word));
        request.filter.excluded_flags = *bits;
    }
    if (const auto valid = validate(request); !valid) return valid.error();
    return request;
}

}  // namespace app::cli
