// A branch that no flags and no platform, real or not, can choose.
#include "absl/strings/str_cat.h"
#include "engine/lint/context.h"
#include "engine/lint/flag_search.h"

namespace tfconfig::lint {
namespace {

class Liveness {
 public:
  explicit Liveness(const bazel::FlagLogic& logic) : logic_(logic) {}

  bool CanHold(Formula formula) {
    if (const auto known = known_.find(formula); known != known_.end()) return known->second;
    const Circuit circuit(logic_.budget(), formula);
    const bool can_hold =
        HoldsWithAllItsTests(circuit) || FlagSearch(logic_, circuit).CanEverHold();
    return known_[formula] = can_hold;
  }

 private:
  // Most keys are plain, and this spares them the solver.
  bool HoldsWithAllItsTests(const Circuit& circuit) const {
    Assignment values;
    for (const auto& [variable, value] : circuit.tests()) {
      if (static_cast<size_t>(value) < logic_.variable(variable).allowed_count)
        values[variable] = value;
    }
    return circuit.Holds(values);
  }

  const bazel::FlagLogic& logic_;
  absl::flat_hash_map<Formula, bool> known_;
};

void ReportBranch(Context& context, const ResolvedSelect& use, const bazel::Branch& branch,
                  string_view why, std::string help) {
  Finding& finding = context.Report(
      Severity::kWarning, branch.at,
      absl::StrCat("the branch for ", branch.key, " is never chosen: ", why), std::move(help));
  AddOrigin(finding, use.select, use.owner);
  AddKeyFiles(context, finding, use.select);
}

// To lose to a key with the same value does no harm.
Formula GivesAnotherValue(Context& context, const ResolvedSelect& use,
                          const bazel::Branch& branch) {
  std::vector<Formula> ways;
  for (size_t i = 0; i < use.select.branches.size(); ++i) {
    if (use.select.branches[i].DiffersFrom(branch)) ways.push_back(use.matching.chosen[i]);
  }
  return context.logic.Or(std::move(ways));
}

void CheckDeadBranch(Context& context) {
  Liveness liveness(context.logic);
  // A macro's branch is dead only if it is so for every caller.
  absl::flat_hash_set<Span> live;
  std::vector<std::pair<const ResolvedSelect*, const bazel::Branch*>> dead;
  const auto sort_branches = [&](const ResolvedSelect& use) {
    for (const bazel::Branch& branch : use.select.overwritten) {
      const auto later = std::ranges::find(use.select.branches, branch.key, &bazel::Branch::key);
      if (later != use.select.branches.end() && later->DiffersFrom(branch))
        ReportBranch(context, use, branch, "a later key spells the same label",
                     "keep one of the two");
    }
    for (size_t i = 0; i < use.select.branches.size(); ++i) {
      const bazel::Branch& branch = use.select.branches[i];
      if (branch.key == bazel::kDefaultCondition || live.contains(branch.at)) continue;
      // An alias with a select is how "never" is written on purpose.
      if (context.conditions.Resolve(branch.key).has_select ||
          liveness.CanHold(use.matching.survives[i])) {
        live.insert(branch.at);
      } else {
        dead.emplace_back(&use, &branch);
      }
    }
  };
  for (const std::vector<ResolvedSelect>* uses : {&context.selects, &context.partial_selects}) {
    for (const ResolvedSelect& use : *uses) {
      if (!context.IsGenerated(use.select.site))
        context.Ask(use.select.site, [&] { sort_branches(use); });
    }
  }
  const auto report = [&](const ResolvedSelect& use, const bazel::Branch& branch) {
    const Formula matches = context.conditions.Resolve(branch.key).matches;
    if (!liveness.CanHold(matches)) {
      ReportBranch(context, use, branch, "no configuration meets its conditions",
                   "look for two values of one flag, or a value that the flag does not allow");
    } else if (liveness.CanHold(
                   context.logic.And({matches, GivesAnotherValue(context, use, branch)}))) {
      ReportBranch(context, use, branch, "whenever it matches, a more specialized key does too",
                   "remove it, or narrow the other key");
    }
  };
  for (const auto& found : dead) {
    if (live.insert(found.second->at).second)
      context.Ask(found.second->at, [&] { report(*found.first, *found.second); });
  }
}

}  // namespace

extern const LintRule kDeadBranch{"dead-branch", "A branch of a select can never be chosen",
                                  "Mend the conditions of its key, or remove the branch.",
                                  CheckDeadBranch};

}  // namespace tfconfig::lint
