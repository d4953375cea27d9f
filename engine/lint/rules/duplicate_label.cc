// A label list that gets one label twice: in one list, or from two parts of a sum of selects.
#include "absl/strings/str_cat.h"
#include "engine/lint/context.h"

namespace tfconfig::lint {
namespace {

// For each part and branch, when it yields the label. Empty if that is not known.
std::vector<std::vector<Formula>> Yields(Context& context, const bazel::RepeatedLabel& repeat) {
  std::vector<std::vector<Formula>> yields;
  for (const bazel::Select& part : repeat.parts) {
    const bazel::Matching* matching = context.input.bazel_version.AllowsExclusiveDuplicates()
                                          ? context.conditions.Match(part)
                                          : nullptr;
    std::vector<Formula>& branches = yields.emplace_back();
    for (size_t i = 0; i < part.branches.size(); ++i) {
      if (!context.input.bazel_version.AllowsExclusiveDuplicates()) {
        branches.push_back(part.branches[i].labels.empty() ? Logic::kFalse : Logic::kTrue);
      } else if (matching == nullptr || part.branches[i].labels.empty()) {
        branches.push_back(Logic::kFalse);
      } else {
        branches.push_back(
            context.logic.And({matching->chosen[i], context.logic.Not(matching->ambiguous)}));
      }
    }
  }
  return yields;
}

// Beside a plain list that has the label, a branch fails whenever it is taken, whatever its key
// means.
void CheckUnknownKeys(Context& context, const bazel::RepeatedLabel& repeat) {
  const auto plain = std::ranges::find(repeat.parts, Span(), &bazel::Select::site);
  if (plain == repeat.parts.end()) return;
  for (size_t part = 0; part < repeat.parts.size(); ++part) {
    const bazel::Select& select = repeat.parts[part];
    if (select.site.file == nullptr || context.conditions.Match(select) != nullptr) continue;
    const size_t branch =
        std::ranges::find(select.branches, false,
                          [](const bazel::Branch& one) { return one.labels.empty(); }) -
        select.branches.begin();
    const std::string what = absl::StrCat(repeat.label, " is in '", repeat.owner.attribute, "'");
    Finding& finding = context.Report(Severity::kWarning, repeat.places[part][branch],
                                      absl::StrCat(what, " of ", repeat.owner.target, " twice if ",
                                                   select.branches[branch].key, " is chosen"),
                                      "take it out of the branch, as it is always there");
    finding.subject = what;
    AddNote(finding, repeat.places[plain - repeat.parts.begin()][0], "it is also here");
    return AddNote(finding, select.branches[branch].at, "this branch yields it");
  }
}

void Check(Context& context, const bazel::Package& package, const bazel::RepeatedLabel& repeat) {
  bazel::FlagLogic& logic = context.logic;
  const std::vector<std::vector<Formula>> yields = Yields(context, repeat);
  std::vector<Formula> parts =
      Mapped(yields, [&](const std::vector<Formula>& branches) { return logic.Or(branches); });
  const bool is_by_configuration = context.input.bazel_version.AllowsExclusiveDuplicates();
  Formula twice = logic.AtLeastTwo(parts);
  // Bazel skips an incompatible target before it looks for duplicates.
  if (is_by_configuration && repeat.owner.attribute == bazel::kCompatibleWith)
    twice = logic.And({twice, context.conditions.IsCompatible(*repeat.owner.targets[0])});
  // An older Bazel fails on loading, whatever is built.
  const std::optional<Witness> witness = context.FindFault(
      package, is_by_configuration ? repeat.owner : bazel::Owner(), twice, Quest::kSum);
  if (!witness) return CheckUnknownKeys(context, repeat);

  std::vector<std::pair<size_t, size_t>> sources;
  for (size_t part = 0; part < yields.size(); ++part) {
    const auto branch = std::ranges::find_if(
        yields[part], [&](Formula formula) { return context.Holds(formula, witness->values); });
    if (branch != yields[part].end()) sources.emplace_back(part, branch - yields[part].begin());
  }
  const std::string what = absl::StrCat(repeat.label, " is in '", repeat.owner.attribute, "'");
  const Span at = repeat.places[sources.back().first][sources.back().second];
  Finding& finding = context.Report(
      Severity::kError, at,
      absl::StrCat(what, " of ", repeat.owner.target, " twice",
                   is_by_configuration || !package.filled.empty() ? " " + witness->Describe() : ""),
      is_by_configuration
          ? "list it once, under a condition that covers both cases"
          : "before Bazel 6 two parts may not share a label, even if they exclude each other");
  finding.subject = what;
  Span caller;
  for (const auto& [part, branch] : sources) {
    const bazel::Select& select = repeat.parts[part];
    if (repeat.places[part][branch] != at)
      AddNote(finding, repeat.places[part][branch], "it is also here");
    AddNote(finding, select.branches[branch].at, "this branch yields it");
    if (select.caller != select.site) caller = select.caller;
    AddKeyFiles(context, finding, select);
  }
  if (caller.file != at.file) AddNote(finding, caller, "called from here");
  AddWitness(finding, *witness);
}

void CheckDuplicateLabel(Context& context) {
  context.ReportLoadFaults(bazel::LoadFault::Kind::kRepeatedKey, Severity::kError,
                           "remove one of them");
  absl::flat_hash_set<Span> seen;  // A fault in a macro recurs in each file that calls it.
  for (const bazel::Package* package : context.loaded.packages()) {
    for (const auto& [label, first, second, caller, owner] : package->doubled_labels) {
      if (!seen.insert(second).second) continue;
      Finding& finding = context.Report(
          Severity::kError, second,
          absl::StrCat(label, " is in '", owner.attribute, "' of ", owner.target, " twice"),
          "remove one of them");
      AddNote(finding, first, "the first time");
      AddNote(finding, caller, "called from here");
      AddPlaceholder(finding, *package);
    }
  }
  for (const bazel::Package* package : context.loaded.packages()) {
    for (const bazel::RepeatedLabel& repeat : package->repeated_labels) {
      const Span at = *std::ranges::find_if(
          repeat.places.back(), [](const Span& place) { return place.file != nullptr; });
      context.Ask(at, [&] { Check(context, *package, repeat); });
    }
  }
}

}  // namespace

extern const LintRule kDuplicateLabel{
    "duplicate-label", "An attribute gets the same label twice",
    "List the label once, under a condition that covers every case.", CheckDuplicateLabel};

}  // namespace tfconfig::lint
