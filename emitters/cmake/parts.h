// The parts of the module's table that only some catalogues have. Each is calls of the functions in
// the .cmake file of its name.
#pragma once

#include <string>

#include "engine/solver/configuration.h"

namespace tfconfig {

// probes.cc
std::string CmakeProbes(const Catalogue& catalogue);

// settings.cc
std::string CmakeDeclaration(const Catalogue& catalogue, const Selection& selection);
std::string CmakeResolution(const Catalogue& catalogue, const Selection& selection);

// targets.cc
std::string CmakeTargets(const Catalogue& catalogue);

}  // namespace tfconfig
