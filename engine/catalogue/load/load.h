// Reads a catalogue and reports all that is wrong with it in one run.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/catalogue/catalogue.h"
#include "engine/catalogue/load/includes.h"
#include "engine/host/host.h"

namespace tfconfig {

// Empty if it reported an error.
std::optional<Catalogue> LoadCatalogue(const CatalogueSource& source, const Vocabulary& vocabulary,
                                       Diagnostics& diagnostics);

// The built-in platform table, for work that has no catalogue.
const PlatformTable& BuiltInPlatforms();

}  // namespace tfconfig
