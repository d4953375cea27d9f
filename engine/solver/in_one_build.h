// A solution rests on what is assumed of the probes, and one build may never have a probe that the
// other has. These give the configuration that is right for that build.
#pragma once

#include "engine/solver/request.h"

namespace tfconfig {

// The requests, solved without such probes. If they then cannot hold, it is `solution`, whose
// switches make the build stop and say why.
Configuration SolvedForBuild(const Catalogue& catalogue, const Requests& requests,
                             const Configuration& solution, BuildSystem build);

// Without such probes, and without the switches that need them.
Configuration AsFarAsPossible(const Catalogue& catalogue, const Configuration& wanted,
                              BuildSystem build);

// With a switch for each feature and setting that would have another value if such a probe were
// false, or one that the user said to hold and that the build has yet to find out.
Configuration WithProbesPinned(const Catalogue& catalogue, const Configuration& wanted,
                               BuildSystem build);

}  // namespace tfconfig
