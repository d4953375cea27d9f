// A profile as fixed switches, for the builds, which do not solve.
#pragma once

#include <string>
#include <vector>

#include "engine/solver/request.h"

namespace tfconfig {

struct SolvedProfile {
  std::string name;                 // The profile's; for a variant, with ".OS" or ".OS_CPU".
  std::vector<Platform> platforms;  // Where the switches give just what solving gives.
  Configuration configuration;      // On one of those.
};

// The row that it names, the supported rows of the OS that it names, or all that are supported.
// They never depend on the host.
std::vector<Platform> PlatformsOf(const Catalogue& catalogue, const Profile& profile);

bool HoldsSomewhere(const Catalogue& catalogue, const Profile& profile);

// The first has the profile's name, and serves the first platform on which the profile holds.
// Variants follow for the platforms that need other switches. Empty if it holds nowhere.
std::vector<SolvedProfile> SolveProfile(const Catalogue& catalogue, const Profile& profile);

}  // namespace tfconfig
