// Two keys match, neither is more specialized, and Bazel does not take their values as equal.
#include "absl/strings/str_cat.h"
#include "engine/lint/context.h"

namespace tfconfig::lint {
namespace {

void ReportAmbiguity(Context& context, const ResolvedSelect& use, const Witness& witness) {
  std::vector<const bazel::Branch*> rivals;
  std::vector<std::string> keys;
  for (size_t i = 0; i < use.select.branches.size(); ++i) {
    if (!context.Holds(use.matching.survives[i], witness.values)) continue;
    rivals.push_back(&use.select.branches[i]);
    keys.push_back(rivals.back()->key);
  }
  const bool are_equal = std::ranges::all_of(rivals, [&](const bazel::Branch* rival) {
    return rival->value_class == rivals[0]->value_class &&
           rival->value_class != bazel::Branch::kUnknownValue;
  });
  Finding& finding = context.Report(
      Severity::kError, use.select.site,
      absl::StrCat(ListInWords(keys), keys.size() == 2 ? " both" : " all", " match ",
                   witness.Describe()),
      are_equal
          ? "before Bazel 6.2 equal values do not help: join the keys with "
            "config_setting_group(match_any)"
          : "make the keys exclusive, or add a config_setting that has the conditions of both");
  finding.subject = absl::StrCat(use.select.macro, " ", KeysOf(use.select));
  for (const bazel::Branch* rival : rivals) AddNote(finding, rival->at, "this key matches");
  AddWitness(finding, witness);
  AddOrigin(finding, use.select, use.owner);
  AddKeyFiles(context, finding, use.select);
}

// One select may forget that two switches can be combined. If several clash on the same ones, those
// are alternatives, such as two GPU toolkits.
void DemoteAlternatives(std::vector<std::pair<const ResolvedSelect*, Witness>>& found) {
  constexpr int kSeveral = 3;
  const auto takes_two = [](const Witness& witness) {
    return witness.severity == Severity::kWarning && witness.cost > 1;
  };
  std::map<std::vector<std::string>, int> counts;
  std::set<std::string> alternatives;
  for (const auto& [use, witness] : found) {
    if (takes_two(witness) && ++counts[witness.flags] == kSeveral)
      alternatives.insert(
          witness.flags.end() - std::min<std::ptrdiff_t>(std::ssize(witness.flags), 2),
          witness.flags.end());
  }
  const auto is_alternative = [&](const std::string& flag) { return alternatives.contains(flag); };
  for (auto& entry : found) {
    if (takes_two(entry.second) && std::ranges::any_of(entry.second.flags, is_alternative))
      entry.second.severity = Severity::kNote;
  }
}

void CheckAmbiguousSelect(Context& context) {
  const auto fault_of = [](const ResolvedSelect& use) { return use.matching.ambiguous; };
  const auto find = [&](const ResolvedSelect& use) {
    return context.FindFault(use.package, use.owner, use.matching.ambiguous, Quest::kClash);
  };
  auto found = SimplestBySite(context, context.selects, Quest::kClash, fault_of, find);
  Append(found, SimplestBySite(context, context.partial_selects, Quest::kClash, fault_of, find));
  DemoteAlternatives(found);
  for (const auto& [use, witness] : found) ReportAmbiguity(context, *use, witness);
}

}  // namespace

extern const LintRule kAmbiguousSelect{"ambiguous-select", "Two keys of a select match at once",
                                       "Make the keys exclude each other, add a key that has the "
                                       "conditions of both, or split the select in two.",
                                       CheckAmbiguousSelect};

}  // namespace tfconfig::lint
