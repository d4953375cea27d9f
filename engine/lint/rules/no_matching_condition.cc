// A select without a default, in a build where none of its keys match.
#include "absl/strings/str_cat.h"
#include "engine/builds/bazel/value_reader.h"
#include "engine/lint/context.h"

namespace tfconfig::lint {
namespace {

// When the targets that have such selects are needed by others.
class Users {
 public:
  explicit Users(Context& context) {
    for (const ResolvedSelect& use : context.selects) {
      if (use.matching.unmatched != Logic::kFalse) ways_[bazel::HashOfFullLabel(use.owner.target)];
    }
    if (ways_.empty()) return;
    for (const bazel::Package* package : context.loaded.packages()) {
      for (const bazel::Reference& reference : package->references) {
        const auto ways = ways_.find(reference.label_hash);
        if (ways == ways_.end()) continue;
        Formula when = Logic::kTrue;
        if (reference.use != bazel::Reference::kAlways) {
          const bazel::Matching* matching =
              context.conditions.Match(package->selects[reference.use].select);
          when = matching != nullptr ? matching->chosen[reference.branch] : Logic::kFalse;
        }
        ways->second.push_back(when);
      }
    }
  }

  // True for a target that nothing refers to, which is there to be built by name.
  Formula Need(const bazel::Owner& owner, bazel::FlagLogic& logic) {
    const std::vector<Formula>& ways = ways_[bazel::HashOfFullLabel(owner.target)];
    return ways.empty() ? Logic::kTrue : logic.Or(ways);
  }

 private:
  absl::flat_hash_map<size_t, std::vector<Formula>> ways_;
};

Formula WhereBazelRuns(Context& context) {
  bazel::FlagLogic& logic = context.logic;
  std::vector<Formula> rows;
  for (const bazel::BuildPlatform& platform : context.builds.platforms()) {
    if (!context.builds.RunsBazel(platform.row)) continue;
    const Binding os = context.builds.OsIs(platform.row.os);
    const Binding cpu = context.builds.CpuIs(platform.row.cpu);
    rows.push_back(logic.And({logic.Is(os), logic.Is(cpu)}));
  }
  return logic.Or(std::move(rows));
}

// Nobody builds `//...` for a phone or a board, so a select that names only desktops, such as that
// of a Python wheel, may never be built for one.
bool IsBesideThePoint(Context& context, const ResolvedSelect& use, const Witness& witness) {
  const auto is_cross_only = [&](Formula matches) {
    const Circuit circuit(context.logic.budget(), matches);
    bool on_host = false;
    bool elsewhere = false;
    for (const bazel::BuildPlatform& platform : context.builds.platforms()) {
      if (circuit.Holds(platform.values))
        (context.builds.RunsBazel(platform.row) ? on_host : elsewhere) = true;
    }
    return elsewhere && !on_host;
  };
  return !context.builds.RunsBazel(witness.row) &&
         std::ranges::none_of(use.matching.survives, is_cross_only);
}

void CheckNoMatchingCondition(Context& context) {
  Users users(context);
  const auto find = [&](const ResolvedSelect& use) -> const Witness* {
    // A no_match_error says that the failure is meant.
    if (use.matching.unmatched.is_false() || use.select.has_no_match_error) return nullptr;
    if (!use.is_analysed) return nullptr;
    const Formula is_built =
        use.owner.is_manual ? users.Need(use.owner, context.logic) : Logic::kTrue;
    const Formula fails = context.logic.And({*use.is_analysed, is_built, use.matching.unmatched});
    const Witness* anywhere = context.witnesses.Find(fails, Reach::kOfferedPlatforms);
    if (anywhere == nullptr || !IsBesideThePoint(context, use, *anywhere)) return anywhere;
    const Witness* on_host = context.witnesses.Find(
        context.logic.And({fails, WhereBazelRuns(context)}), Reach::kOfferedPlatforms);
    return on_host != nullptr ? on_host : anywhere;
  };
  for (const auto& [use, witness] : SimplestBySite(context, find)) {
    Finding& finding = context.Report(
        IsBesideThePoint(context, *use, *witness) ? Severity::kWarning : Severity::kError,
        use->select.site, absl::StrCat("no key of this select matches ", witness->Describe()),
        "add a \"//conditions:default\" branch; if the build is meant to fail, say "
        "so with no_match_error or target_compatible_with");
    finding.subject = absl::StrCat(use->select.macro, " ", KeysOf(use->select));
    for (const bazel::Branch& branch : use->select.branches)
      AddNote(finding, branch.at, "this key does not match");
    AddWitness(finding, *witness);
    AddOrigin(finding, use->select, use->owner);
    AddKeyFiles(context, finding, use->select);
  }
}

}  // namespace

extern const LintRule kNoMatchingCondition{"no-matching-condition",
                                           "No key of a select matches, and it has no default",
                                           CheckNoMatchingCondition};

}  // namespace tfconfig::lint
