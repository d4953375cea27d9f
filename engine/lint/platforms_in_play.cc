#include <set>

#include "engine/lint/witness.h"

namespace tfconfig::lint {

using Evidence = bazel::BuildPlatform::Evidence;

std::optional<Severity> WeightOf(const bazel::BuildPlatform& platform, Quest quest) {
  if (platform.evidence == Evidence::kOffered) return Severity::kError;
  // A key for an OS is evidence for that OS with its usual CPU. Only Linux is common on the others.
  const bool is_likely = platform.is_usual || platform.name.starts_with("linux");
  if (platform.evidence == Evidence::kDeclared && is_likely) return Severity::kWarning;
  if (quest == Quest::kGap) return std::nullopt;
  if (platform.evidence != Evidence::kNone) return Severity::kNote;
  if (platform.is_chosen || platform.is_usual) return Severity::kError;
  return is_likely ? Severity::kWarning : Severity::kNote;
}

std::vector<const bazel::BuildPlatform*> PlatformsInPlay(
    const std::vector<bazel::BuildPlatform>& platforms,
    const std::vector<const bazel::NamedConfig*>& configs, const bazel::FlagLogic& logic,
    const Circuit& circuit) {
  std::set<int> systems;
  std::map<std::pair<VariableId, int>, std::set<int>> systems_by_test;
  for (const auto& [variable, value] : circuit.tests()) {
    if (logic.variable(variable).is_free()) continue;
    std::set<int>& passing = systems_by_test[{variable, value}];
    for (const bazel::BuildPlatform& platform : platforms) {
      if (ValueIn(platform.values, variable) == value) passing.insert(platform.row.os);
    }
    if (passing.size() == 1) systems.insert(*passing.begin());
  }
  std::map<int, const bazel::BuildPlatform*> first_of_system;
  for (const bazel::BuildPlatform& platform : platforms) {
    if (platform.evidence == Evidence::kExported) continue;
    if (platform.is_offered() || platform.is_chosen) systems.insert(platform.row.os);
    first_of_system.try_emplace(platform.row.os, &platform);
  }
  std::vector<const bazel::BuildPlatform*> in_play;
  for (const bazel::BuildPlatform& platform : platforms) {
    const bazel::BuildPlatform* first = first_of_system[platform.row.os];
    const auto singles_out = [&](const auto& entry) {
      const auto [variable, value] = entry.first;
      return ValueIn(platform.values, variable) == value &&
             ValueIn(first->values, variable) != value;
    };
    const auto is_meant = [&](const bazel::NamedConfig* config) {
      return config->Suits(platform) &&
             (config->meant_for.cpu != Platform::kOther ||
              (config->meant_for.os != Platform::kOther && first == &platform));
    };
    if (platform.is_offered() || platform.is_chosen || std::ranges::any_of(configs, is_meant) ||
        (systems.contains(platform.row.os) &&
         (first == &platform || (platform.is_usual && first->is_chosen) ||
          std::ranges::any_of(systems_by_test, singles_out)))) {
      in_play.push_back(&platform);
    }
  }
  return in_play;
}

}  // namespace tfconfig::lint
