// Finds a catalogue by the stamps of the files that were generated from it.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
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

// The same in any tree, such as that of a commit. `list` takes a folder relative to its root.
using ListFolder = absl::FunctionRef<std::vector<DirectoryEntry>(const std::string&)>;
std::optional<StampedCatalogue> CatalogueOf(ListFolder list, const SourceFile& file);

// The top CMakeLists.txt, and the files that it includes by a plain path. They need not exist.
std::set<std::string> FirstCmakeFiles(const Host& host, const std::string& root);

// The catalogues of the workspace at `root`, sorted. Every command may ask, so this reads only the
// usual folder of the outputs, .bazelrc with its imports, and FirstCmakeFiles.
std::vector<StampedCatalogue> CataloguesInUse(const Host& host, const std::string& root);

}  // namespace tfconfig
