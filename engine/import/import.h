// Works out a first catalogue from the Bazel and CMake files of a project.
#pragma once

#include "engine/import/draft.h"

namespace tfconfig::importer {

struct ImportInput {
  std::string workspace;
  std::map<std::string, std::string> repositories;  // Folders by name.
  std::optional<std::string> cmake_folder;          // If it was named.
};

// Empty after an error: a CMake file that cannot be read or parsed.
std::optional<Draft> ImportProject(const Host& host, const ImportInput& input,
                                   Diagnostics& diagnostics);

}  // namespace tfconfig::importer
