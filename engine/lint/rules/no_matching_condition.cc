// A select without a default, in a build where none of its keys match.
#include "absl/strings/str_cat.h"
#include "engine/lint/context.h"

namespace tfconfig::lint {
namespace {

// With the platforms that the user asks about.
Formula WhereBazelRuns(Context& context) {
  bazel::FlagLogic& logic = context.logic;
  std::vector<Formula> rows;
  for (const bazel::BuildPlatform& platform : context.builds.platforms()) {
    if (!context.builds.RunsBazel(platform.row) && !Contains(context.input.platforms, platform.row))
      continue;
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
         !Contains(context.input.platforms, witness.row) &&
         std::ranges::none_of(use.matching.survives, is_cross_only);
}

void CheckNoMatchingCondition(Context& context) {
  const auto find = [&](const ResolvedSelect& use) -> std::optional<Witness> {
    // A no_match_error says that the failure is meant.
    if (use.matching.unmatched.is_false() || use.select.has_no_match_error) return std::nullopt;
    const auto where = [&](Formula platforms) {
      return context.FindFault(use.package, use.owner,
                               context.logic.And({use.matching.unmatched, platforms}), Quest::kGap);
    };
    std::optional<Witness> anywhere = where(Logic::kTrue);
    if (!anywhere || !IsBesideThePoint(context, use, *anywhere)) return anywhere;
    anywhere->severity = Severity::kNote;
    const std::optional<Witness> on_host = where(WhereBazelRuns(context));
    return on_host ? on_host : anywhere;
  };
  for (const auto& [use, witness] : SimplestBySite(context, context.selects, find)) {
    Finding& finding =
        context.Report(Severity::kError, use->select.site,
                       absl::StrCat("no key of this select matches ", witness.Describe()),
                       "add a \"//conditions:default\" branch; if the build is meant to fail, say "
                       "so with no_match_error or target_compatible_with");
    finding.subject = absl::StrCat(use->select.macro, " ", KeysOf(use->select));
    for (const bazel::Branch& branch : use->select.branches)
      AddNote(finding, branch.at, "this key does not match");
    AddWitness(finding, witness);
    AddOrigin(finding, use->select, use->owner);
    AddKeyFiles(context, finding, use->select);
  }
}

}  // namespace

extern const LintRule kNoMatchingCondition{"no-matching-condition",
                                           "No key of a select matches, and it has no default",
                                           CheckNoMatchingCondition};

}  // namespace tfconfig::lint
