// What a change to a catalogue means for those who build with it.
#pragma once

#include <vector>

#include "engine/solver/comparison/pairing.h"
#include "service/api/comparison.pb.h"

namespace tfconfig {

// All differences but the lost flags, by kind. Every setting of the switches is considered, on
// each platform that the old catalogue supports; the wording and the order of a catalogue count
// only where they change a result. Throws PastLimit, before any work, for too large a change.
std::vector<api::Difference> CompareCatalogues(const comparison::Pairing& pairing);

}  // namespace tfconfig
