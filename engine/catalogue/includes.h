// Finds and reads the files that make up a catalogue.
#pragma once

#include <string>
#include <vector>

#include "engine/host/host.h"
#include "engine/yaml/yaml.h"

namespace tfconfig {

// Where a catalogue's files are: on the host, or in the binary.
struct CatalogueSource {
  const Host* host = nullptr;  // Null for a built-in.
  std::string workspace;
  std::string path;  // Relative to the workspace.
};

// The checked documents, each after those that it includes. A file is read once.
std::vector<YamlNode> ReadCatalogueFiles(const CatalogueSource& source, SourceSet& sources,
                                         Diagnostics& diagnostics);

}  // namespace tfconfig
