// Finds and reads the files that make up a catalogue.
#pragma once

#include <string>
#include <vector>

#include "engine/catalogue/load/traits.h"
#include "engine/host/host.h"
#include "engine/syntax/yaml/yaml.h"

namespace tfconfig {

// Files that are not on the disk, such as those of a git revision. These work as Host's do.
class Snapshot {
 public:
  virtual ~Snapshot() = default;

  virtual std::string RealPath(const std::string& path) const = 0;
  virtual absl::StatusOr<std::string> Read(const std::string& path) const = 0;
  virtual absl::StatusOr<std::vector<DirectoryEntry>> List(const std::string& directory) const = 0;
};

// Where a catalogue's files are: on the host, in a snapshot, or in the binary.
struct CatalogueSource {
  const Host* host = nullptr;  // Null for a built-in.
  std::string workspace;
  std::string path;                    // Relative to the workspace.
  const Snapshot* snapshot = nullptr;  // If set, it stands in for the host.
  Traits traits;                       // Those to fit a built-in to.

  // `file` is relative to the workspace.
  absl::StatusOr<std::string> Read(const std::string& file) const;
};

// The checked documents, each after those that it includes. A file is read once.
std::vector<YamlNode> ReadCatalogueFiles(const CatalogueSource& source, SourceSet& sources,
                                         Diagnostics& diagnostics);

}  // namespace tfconfig
