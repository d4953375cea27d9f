// Finds a catalogue by the stamps of the files that were generated from it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/base/source.h"
#include "engine/host/host.h"

namespace tfconfig {

// Both paths are relative to the root that was searched.
struct StampedCatalogue {
  std::string workspace;  // Not empty for a subproject.
  std::string path;
  bool exists = false;
};

// Empty if the file has no stamp, or is only a copy of an output.
std::optional<StampedCatalogue> CatalogueOf(const Host& host, const std::string& root,
                                            const SourceFile& file);

// The catalogues of the workspace at `root`, sorted. Every command may ask, so this reads only the
// usual folder of the outputs, and what .bazelrc and the top CMakeLists.txt include.
std::vector<StampedCatalogue> CataloguesInUse(const Host& host, const std::string& root);

}  // namespace tfconfig
