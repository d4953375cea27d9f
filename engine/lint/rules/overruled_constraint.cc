// Two keys about the platform overlap, and neither is the narrower. Bazel would call that
// ambiguous, except that a bare constraint_value silently loses to any config_setting.
#include "absl/strings/str_cat.h"
#include "engine/lint/context.h"

namespace tfconfig::lint {
namespace {

// When the key matches as a bare constraint value, which demands nothing.
Formula MatchesBare(bazel::FlagLogic& logic, const bazel::Key& key) {
  std::vector<Formula> ways;
  for (const bazel::Key::Outcome& outcome : key.outcomes) {
    if (outcome.demands->empty()) ways.push_back(outcome.when);
  }
  return logic.Or(std::move(ways));
}

// A flag that overrules the platform is usually meant to, so only platforms count here.
bool IsUnrelatedPlatform(Context& context, const bazel::Key& winner, const bazel::Key& loser) {
  bazel::FlagLogic& logic = context.logic;
  const Circuit without_loser(logic.budget(),
                              logic.And({winner.matches, logic.Not(loser.matches)}));
  const auto is_free = [&](VariableId variable) { return logic.variable(variable).is_free(); };
  const auto holds_on = [&](const bazel::BuildPlatform& platform) {
    return without_loser.Holds(platform.values);
  };
  return std::ranges::none_of(without_loser.variables(), is_free) &&
         std::ranges::any_of(context.builds.platforms(), holds_on);
}

void Check(Context& context, const ResolvedSelect& use, const bazel::Branch& loser) {
  const bazel::Key& losing = context.conditions.Resolve(loser.key);
  const Formula is_bare = MatchesBare(context.logic, losing);
  if (is_bare.is_false()) return;
  context.logic.budget().Spend(10 * use.select.branches.size());
  // People read a select from the top, so a key that is written first is meant to win.
  for (size_t i = &loser - use.select.branches.data() + 1; i < use.select.branches.size(); ++i) {
    const bazel::Branch& winner = use.select.branches[i];
    if (winner.key == bazel::kDefaultCondition || !winner.DiffersFrom(loser)) continue;
    const bazel::Key& winning = context.conditions.Resolve(winner.key);
    if (MatchesBare(context.logic, winning) == winning.matches ||
        !IsUnrelatedPlatform(context, winning, losing))
      continue;
    const Formula overrules = context.logic.And(
        {is_bare, use.matching.chosen[i], context.logic.Not(use.matching.ambiguous)});
    const std::optional<Witness> witness = context.FindFaultWithoutFlags(use, overrules);
    if (!witness) continue;
    Finding& finding = context.Report(
        Severity::kWarning, use.select.site,
        absl::StrCat(loser.key, " and ", winner.key, " both match ", witness->Describe(),
                     ", and Bazel silently takes the second"),
        "if that is meant, say so with a config_setting that has the conditions of both");
    finding.subject = absl::StrCat(use.select.macro, " ", KeysOf(use.select));
    AddNote(finding, loser.at, "this key loses, as it is a bare constraint value");
    AddNote(finding, winner.at, "this key wins");
    AddWitness(finding, *witness);
    AddOrigin(finding, use.select, use.owner);
    AddKeyFiles(context, finding, use.select);
  }
}

void CheckOverruledConstraint(Context& context) {
  absl::flat_hash_set<std::pair<Span, const bazel::Matching*>> seen;
  for (const ResolvedSelect& use : context.selects) {
    if (!seen.emplace(use.select.site, &use.matching).second ||
        context.IsGenerated(use.select.site))
      continue;
    context.Ask(use.select.site, [&] {
      for (const bazel::Branch& branch : use.select.branches) {
        if (branch.key != bazel::kDefaultCondition) Check(context, use, branch);
      }
    });
  }
}

}  // namespace

extern const LintRule kOverruledConstraint{
    "overruled-constraint", "Two platform keys overlap, and one wins by accident",
    "If that is meant, write the winning key first, or add a key that has the conditions of both.",
    CheckOverruledConstraint};

}  // namespace tfconfig::lint
