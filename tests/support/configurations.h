// Brute force over the switches.
#pragma once

#include <vector>

#include "engine/solver/configuration.h"

namespace tfconfig {

// One for each setting of the switches, valid or not.
inline std::vector<Configuration> AllConfigurations(const Catalogue& catalogue, Platform platform) {
  std::vector<std::vector<Switch>> all = {std::vector(catalogue.atom_count(), Switch::kAuto)};
  const auto vary = [&](const std::vector<std::pair<AtomId, Switch>>& ways) {
    const size_t count = all.size();
    for (const auto& [id, value] : ways) {
      for (size_t i = 0; i < count; ++i) all.emplace_back(std::vector(all[i]))[id] = value;
    }
  };
  for (AtomId id = 0; id < catalogue.atom_count(); ++id) {
    if (!catalogue.atom(id).is_of_selection()) vary({{id, Switch::kOn}, {id, Switch::kOff}});
  }
  for (const Selection& selection : catalogue.selections) {
    vary(Mapped(selection.values,
                [](const Selection::Value& one) { return std::pair(one.atom, Switch::kOn); }));
  }
  return Mapped(all,
                [&](const std::vector<Switch>& one) { return Evaluate(catalogue, platform, one); });
}

}  // namespace tfconfig
