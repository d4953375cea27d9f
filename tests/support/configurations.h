// Brute force over the switches.
#pragma once

#include <vector>

#include "engine/solver/configuration.h"

namespace tfconfig {

// One for each setting of the switches, valid or not.
inline std::vector<Configuration> AllConfigurations(const Catalogue& catalogue, Platform platform) {
  std::vector<Configuration> all;
  std::vector<Switch> switches(catalogue.size(), Switch::kAuto);
  while (true) {
    all.push_back(Evaluate(catalogue, platform, switches));
    auto digit = switches.begin();
    for (; digit != switches.end() && *digit == Switch::kOff; ++digit) *digit = Switch::kAuto;
    if (digit == switches.end()) return all;
    *digit = *digit == Switch::kAuto ? Switch::kOn : Switch::kOff;
  }
}

}  // namespace tfconfig
