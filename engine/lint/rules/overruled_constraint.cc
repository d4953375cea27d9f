// Two keys about the platform overlap, and neither is the narrower. Bazel would call that
// ambiguous, except that a bare constraint_value silently loses to any config_setting.
#include "absl/strings/str_cat.h"
#include "engine/lint/rules.h"

namespace tfconfig::lint {
namespace {

using bazel::Formula;
using bazel::Logic;

// When the key matches as a bare constraint value, which demands nothing.
Formula MatchesBare(Logic& logic, const bazel::Key& key) {
  std::vector<Formula> ways;
  for (const bazel::Key::Outcome& outcome : key.outcomes) {
    if (outcome.demands->empty()) ways.push_back(outcome.when);
  }
  return logic.Or(std::move(ways));
}

// A flag that overrules the platform is usually meant to, so only platforms count here.
bool IsUnrelatedPlatform(Context& context, const bazel::Key& winner, const bazel::Key& loser) {
  Logic& logic = context.logic;
  const bazel::Circuit without_loser(logic, logic.And({winner.matches, logic.Not(loser.matches)}));
  const auto is_free = [&](bazel::VariableId variable) {
    return logic.variable(variable).is_free();
  };
  const auto holds_on = [&](const BuildPlatform& platform) {
    return without_loser.Holds(platform.values);
  };
  return std::ranges::none_of(without_loser.variables(), is_free) &&
         std::ranges::any_of(context.builds.platforms(), holds_on);
}

void Check(Context& context, const ResolvedSelect& use, const bazel::Branch& loser) {
  const bazel::Key& losing = context.conditions.Resolve(loser.key);
  const Formula is_bare = MatchesBare(context.logic, losing);
  if (is_bare == Logic::kFalse) return;
  const Formula is_analysed = context.conditions.IsAnalysed(use.owner).value_or(Logic::kFalse);
  context.logic.effort().Spend(10 * use.select.branches.size());
  for (size_t i = 0; i < use.select.branches.size(); ++i) {
    const bazel::Branch& winner = use.select.branches[i];
    if (winner.key == bazel::kDefaultCondition || !winner.DiffersFrom(loser)) continue;
    const bazel::Key& winning = context.conditions.Resolve(winner.key);
    if (MatchesBare(context.logic, winning) == winning.matches ||
        !IsUnrelatedPlatform(context, winning, losing))
      continue;
    const Formula overrules = context.logic.And(
        {is_analysed, is_bare, use.matching.chosen[i], context.logic.Not(use.matching.ambiguous)});
    const std::optional<Witness> witness = context.witnesses.FindWithoutFlags(overrules);
    if (!witness) continue;
    Finding& finding = context.Report(
        Severity::kWarning, use.select.site.location(),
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

}  // namespace

void CheckOverruledConstraint(Context& context) {
  absl::flat_hash_set<std::pair<bazel::Position, const bazel::Matching*>> seen;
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

}  // namespace tfconfig::lint
