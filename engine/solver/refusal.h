// Why requests cannot hold.
#pragma once

#include <vector>

#include "engine/solver/request.h"

namespace tfconfig {

// Demands that cannot all be met, none of which can be dropped. They read as a chain that starts
// at a request. The requests must be unable to hold.
std::vector<Demand> ExplainRefusal(const Catalogue& catalogue, Platform platform,
                                   const Requests& requests);

}  // namespace tfconfig
