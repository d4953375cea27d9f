// A select without a default, in a build where none of its keys match.
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "engine/lint/context.h"

namespace tfconfig::lint {
namespace {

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

// Whether the select would do on Linux with the same flags, and has no key for the witness's OS.
bool LacksOnlyThatSystem(Context& context, const ResolvedSelect& use, const Witness& witness) {
  const std::vector<bazel::BuildPlatform>& platforms = context.builds.platforms();
  Assignment flags = witness.values;
  std::erase_if(flags,
                [&](const auto& one) { return !context.logic.variable(one.first).is_free(); });
  const Circuit unmatched(context.logic.budget(), use.matching.unmatched);
  const auto has_key = [&](const bazel::BuildPlatform& platform) {
    return platform.row.os == witness.row.os && !unmatched.Holds(platform.values, flags);
  };
  return !unmatched.Holds(platforms[0].values, flags) && std::ranges::none_of(platforms, has_key);
}

// Such as a formatter, with one download for each machine that its makers support.
bool ChoosesADownload(const ResolvedSelect& use) {
  return use.select.branches.size() > 1 && !absl::EndsWith(use.owner.attribute, "deps") &&
         std::ranges::all_of(use.select.branches, &bazel::Branch::is_foreign);
}

// A project often builds only a part of itself on its second OS. Its scripts say which, if any
// names a wildcard.
bool IsLeftOutByScripts(const Context& context, const ResolvedSelect& use, Platform row) {
  const PlatformPart& system = context.table.SystemOf(row);
  const auto builds_it = [&](const ScriptMentions::Wildcards& script) {
    const auto is_named = [&](const std::string& name) { return script.words.contains(name); };
    const auto covers = [&](const std::string& package) {
      return package.empty() || absl::StartsWith(use.package.name + "/", package + "/");
    };
    return (is_named(system.name) || std::ranges::any_of(system.aliases, is_named)) &&
           (!use.owner.IsOrdinary() || std::ranges::any_of(script.packages, covers));
  };
  return !context.mentions.wildcards.empty() &&
         std::ranges::none_of(context.mentions.wildcards, builds_it);
}

bool IsNotBuiltThere(Context& context, const ResolvedSelect& use, const Witness& witness) {
  const Catalogue* catalogue = context.input.owns_catalogue ? context.input.catalogue : nullptr;
  const bool is_promised = Contains(context.input.platforms, witness.row) ||
                           (catalogue != nullptr && catalogue->supported.location.file != nullptr);
  return !is_promised && !use.owner.targets.empty() && LacksOnlyThatSystem(context, use, witness) &&
         (ChoosesADownload(use) || IsLeftOutByScripts(context, use, witness.row));
}

void CheckNoMatchingCondition(Context& context) {
  // A no_match_error says that the failure is meant.
  const auto fault_of = [](const ResolvedSelect& use) {
    return use.select.has_no_match_error ? Logic::kFalse : use.matching.unmatched;
  };
  const auto find = [&](const ResolvedSelect& use) -> std::optional<Witness> {
    // The simplest witness may be on a platform where it is never built, so the search goes on.
    std::optional<Witness> first;
    std::set<std::string> tried;
    for (Formula fault = use.matching.unmatched;;) {
      std::optional<Witness> found = context.FindFault(use.package, use.owner, fault, Quest::kGap);
      if (!found) return first;
      // Behind a transition, the project itself has chosen the configuration. If a platform comes
      // up again, the gap is on the host that builds its tools.
      if (found->is_behind_transition || !tried.insert(found->platform).second ||
          (!IsBesideThePoint(context, use, *found) && !IsNotBuiltThere(context, use, *found)))
        return found;
      bazel::FlagLogic& logic = context.logic;
      fault = logic.And(
          {fault, logic.Not(logic.And({logic.Is(context.builds.OsIs(found->row.os)),
                                       logic.Is(context.builds.CpuIs(found->row.cpu))}))});
      found->severity = Severity::kNote;
      if (!first) first = std::move(found);
    }
  };
  for (const auto& [use, witness] :
       SimplestBySite(context, context.selects, Quest::kGap, fault_of, find)) {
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

extern const LintRule kNoMatchingCondition{
    "no-matching-condition", "No key of a select matches, and it has no default",
    "Add a default branch. If the build is meant to fail there, say so with no_match_error or "
    "target_compatible_with.",
    CheckNoMatchingCondition};

}  // namespace tfconfig::lint
