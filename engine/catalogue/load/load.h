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

std::vector<std::string> BuiltInCatalogueNames();
CatalogueSource BuiltInCatalogue(string_view name);

// The built-in platform table, for work that has no catalogue.
const PlatformTable& BuiltInPlatforms();

// Which built-in catalogue fits a workspace that has none of its own.
struct Checkout {
  std::string catalogue;
  bool is_recognized = false;  // Else the catalogue is only the usual one.
  std::string caveat;          // How the checkout differs from what the catalogue describes.
};

Checkout RecognizeCheckout(const Host& host, const std::string& workspace);

}  // namespace tfconfig
