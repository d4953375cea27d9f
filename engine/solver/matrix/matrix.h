// Few configurations that test all pairs.
#pragma once

#include <vector>

#include "engine/solver/configuration.h"

namespace tfconfig {

// Valid configurations to add to those `given`, so that any two of these occur together if they
// can: a feature on or off, a probe true or false, a choice, a range of a number, and a platform.
// None can be dropped, nor can any of its switches.
// They are sorted by platform, and the same on every machine.
//
// There must be a platform, some configuration must be valid on each, and the given ones must be
// valid ones on those platforms. Throws PastCap for too many features or rows.
std::vector<Configuration> CoverPairs(const Catalogue& catalogue,
                                      const std::vector<Platform>& platforms,
                                      const std::vector<Configuration>& given);

}  // namespace tfconfig
