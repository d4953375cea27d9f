#include "engine/lint/platforms_in_play.h"

#include <set>

namespace tfconfig::lint {

std::vector<const BuildPlatform*> PlatformsInPlay(const std::vector<BuildPlatform>& platforms,
                                                  const std::vector<const NamedConfig*>& configs,
                                                  const bazel::Logic& logic,
                                                  const bazel::Circuit& circuit) {
  std::set<int> systems;
  std::map<std::pair<bazel::VariableId, int>, std::set<int>> systems_by_test;
  for (const bazel::Logic::Node& gate : circuit.gates()) {
    if (gate.kind != bazel::Logic::Node::Kind::kIs) continue;
    const bazel::VariableId variable = circuit.variables()[gate.variable];
    if (logic.variable(variable).is_free()) continue;
    std::set<int>& passing = systems_by_test[{variable, gate.value}];
    for (const BuildPlatform& platform : platforms) {
      if (bazel::ValueIn(platform.values, variable) == gate.value) passing.insert(platform.row.os);
    }
    if (passing.size() == 1) systems.insert(*passing.begin());
  }
  std::map<int, const BuildPlatform*> first_of_system;
  for (const BuildPlatform& platform : platforms) {
    if (platform.is_offered || platform.is_chosen) systems.insert(platform.row.os);
    first_of_system.try_emplace(platform.row.os, &platform);
  }
  std::vector<const BuildPlatform*> in_play;
  for (const BuildPlatform& platform : platforms) {
    const BuildPlatform* first = first_of_system[platform.row.os];
    const auto singles_out = [&](const auto& entry) {
      const auto [variable, value] = entry.first;
      return bazel::ValueIn(platform.values, variable) == value &&
             bazel::ValueIn(first->values, variable) != value;
    };
    const auto is_meant = [&](const NamedConfig* config) {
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
