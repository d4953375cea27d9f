// Works out a first catalogue from the Bazel and CMake files of a project.
#pragma once

#include "engine/builds/options/survey.h"
#include "engine/import/draft.h"
#include "engine/import/intake.h"

namespace tfconfig::importer {

struct ImportInput {
  std::string workspace;
  std::map<std::string, std::string> repositories;  // Folders by name.
  std::optional<std::string> cmake_folder;          // If it was named.
};

// A workspace's builds, as far as their files show them.
struct Inspection {
  // Empty after an error: a CMake file that cannot be read or parsed, or a misread rc file.
  static std::unique_ptr<Inspection> Make(const Host& host, const ImportInput& input,
                                          Intake& intake, Diagnostics& diagnostics);

  // The CMake projects below the top, if none was read. Those inside another are left out.
  std::set<std::string> UnreadCmakeFolders() const;

  BazelVersion version = kNewestBazel;
  std::optional<std::string> cmake_folder;
  std::optional<bazel::Model> model;
  std::optional<options::Survey> survey;
};

Draft MakeDraft(Inspection& project, const Intake& intake);

// Empty after an error.
std::optional<Draft> ImportProject(const Host& host, const ImportInput& input,
                                   Diagnostics& diagnostics);

}  // namespace tfconfig::importer
