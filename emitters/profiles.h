// The profiles as both builds get them: Bazel as configs, and CMake as presets.
#pragma once

#include <string>
#include <vector>

#include "engine/solver/configuration.h"

namespace tfconfig {

struct NamedSwitches {
  std::string name;
  std::string description;  // The profile's help, and where these switches apply.
  Configuration configuration;
};

// Each profile, followed by its variants for platforms that need other switches. One that cannot
// hold keeps its bare requests, which a build then refuses with the reason.
std::vector<NamedSwitches> ProfileSwitches(const Catalogue& catalogue);

}  // namespace tfconfig
