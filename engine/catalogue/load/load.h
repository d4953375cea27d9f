// Reads a catalogue and reports all that is wrong with it in one run.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/catalogue/catalogue.h"
#include "engine/catalogue/load/includes.h"

namespace tfconfig {

// Empty if it reported an error.
std::optional<Catalogue> LoadCatalogue(const CatalogueSource& source, const Vocabulary& vocabulary,
                                       Diagnostics& diagnostics);

std::vector<std::string> BuiltInCatalogueNames();
CatalogueSource BuiltInCatalogue(string_view name);

// The built-in platform table, for work that has no catalogue.
PlatformTable BuiltInPlatforms();

}  // namespace tfconfig
