// The cache entries that give a configuration's switches.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "engine/solver/configuration.h"

namespace tfconfig {

// The features' options, and then the settings' variables.
std::vector<std::pair<std::string, std::string>> CacheEntriesFor(
    const Catalogue& catalogue, const Configuration& configuration);

}  // namespace tfconfig
