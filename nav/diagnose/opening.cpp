#include "nav/diagnose/opening.h"

#include <map>

#include "nav/diagnose/breach_search.h"

namespace nav {
namespace {

constexpr int most_trials_per_breach = 5;
/// The excess of a breach that no trial opens, though its causes said that one would.
constexpr double excess_if_it_stays_shut = 1.5;

double total_severity(const std::vector<Cause>& causes, const BakeSettings& settings) {
    double total = 0;
    for (const Cause& cause : causes) total += severity(cause, settings);
    return total;
}

/// What still parts the ends of a breach in a trial: no cause if they are joined, and nothing if there is no way at
/// all.
std::optional<std::vector<Cause>> causes_left(const Subject& trial, const Breach& breach, std::uint32_t excluded_flags,
                                              const Bounds& limits) {
    const double reach = trial.settings().height / 2;
    const auto from = trial.mesh.nearest(breach.from.position, reach);
    const auto to = trial.mesh.nearest(breach.to.position, reach);
    if (!from || !to) return std::nullopt;
    // A shut door that the breach ends in is the business of the next.
    BreachGround ground{trial,
                        excluded_flags & ~trial.mesh.flags_of(from->polygon) & ~trial.mesh.flags_of(to->polygon)};
    ground.limits = limits;
    const auto breaches = find_breaches(ground, *from, *to);
    if (!breaches) return std::nullopt;
    std::vector<Cause> causes;
    for (const Breach& left : *breaches) causes.insert(causes.end(), left.causes.begin(), left.causes.end());
    keep_worst_causes(causes, trial.settings());
    return causes;
}

/// Obstacles are numbered anew when a trial removes one.
Cause numbered_as_in(const Subject& subject, Cause cause, const Subject& trial) {
    if (cause.reason != Reason::obstacle) return cause;
    const auto& obstacles = subject.props.obstacles;
    cause.index = static_cast<std::uint32_t>(std::ranges::find(obstacles, trial.props.obstacles[*cause.index]) -
                                             obstacles.begin());
    return cause;
}

}  // namespace

Opening open_breach(const Subject& subject, std::uint32_t excluded_flags, TrialBaker& baker, Breach& breach, Fix& fix) {
    const BakeSettings& settings = subject.settings();
    const double margin = 1 + 2 * settings.radius;
    const Bounds limits = breach.bounds.grown({margin, std::max(margin, settings.height), margin});
    Fix relaxed = fix;
    std::vector<Cause> pending = breach.causes;
    std::vector<Cause> all = breach.causes;
    std::map<Reason, int> tries;
    for (int round = 0; round < most_trials_per_breach; ++round) {
        const auto yields = [&](const Cause& cause) { return relax(cause, subject, tries[cause.reason]++, relaxed); };
        if (!std::ranges::all_of(pending, yields)) {
            if (round == 0) return {};
            break;
        }
        if (!std::ranges::all_of(pending, is_gate, &Cause::reason)) {
            const auto trial = baker.bake(relaxed, std::array{limits});
            const auto left = trial ? causes_left(*trial, breach, excluded_flags, limits) : std::nullopt;
            if (!left) break;
            pending.clear();
            for (const Cause& cause : *left) pending.push_back(numbered_as_in(subject, cause, *trial));
            all.insert(all.end(), pending.begin(), pending.end());
            if (!pending.empty()) continue;
        }
        keep_worst_causes(all, settings);
        const double excess = total_severity(all, settings) - total_severity(breach.causes, settings);
        breach.causes = std::move(all);
        fix = std::move(relaxed);
        return {true, std::max(excess, 0.0)};
    }
    return {false, excess_if_it_stays_shut};
}

}  // namespace nav
