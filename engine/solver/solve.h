// Finds the further switches that the user's requests and the rules need.
//
// The set is minimal: no part of it would do. Among minimal sets, the choice at each `or` keeps
// the most defaults, and then takes the alternative written first. Manual features, probes and
// numbers are left alone. A request for a soft feature is met if it can be, the earliest first.
#pragma once

#include <optional>
#include <vector>

#include "engine/solver/request.h"

namespace tfconfig {

// A configuration without errors, or nothing if there is none; ExplainRefusal then says why.
std::optional<Configuration> Solve(const Catalogue& catalogue, Platform platform,
                                   const Requests& requests);

// Whether Solve would find one. Faster.
bool CanHold(const Catalogue& catalogue, Platform platform, const Requests& requests);

// Demands that cannot all be met, none of which can be dropped. They read as a chain that starts
// at a request. The requests must be unable to hold.
std::vector<Demand> ExplainRefusal(const Catalogue& catalogue, Platform platform,
                                   const Requests& requests);

}  // namespace tfconfig
