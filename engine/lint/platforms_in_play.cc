#include <set>

#include "engine/lint/witness.h"

namespace tfconfig::lint {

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
    if (platform.is_offered || platform.is_chosen) systems.insert(platform.row.os);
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
    if (platform.is_offered || platform.is_chosen || std::ranges::any_of(configs, is_meant) ||
        (systems.contains(platform.row.os) &&
         (first == &platform || std::ranges::any_of(systems_by_test, singles_out)))) {
      in_play.push_back(&platform);
    }
  }
  return in_play;
}

}  // namespace tfconfig::lint
