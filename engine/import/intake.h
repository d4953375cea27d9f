// How much of a project's options a draft is to hold.
#pragma once

#include <map>
#include <set>

#include "engine/catalogue/catalogue.h"

namespace tfconfig::importer {

// From the most to the least.
enum class Depth {
  kWhole,        // With the code that overrules it.
  kDeclaration,  // Its default, its old name, and the conditions of a dependent option.
  kVariable,     // With a probe for the variable that the default comes from.
  kNone,
};

struct Intake {
  // The draft is to change no build, so it has nothing that would be only tidier.
  bool is_exact = false;
  const Catalogue* catalogue = nullptr;  // The one that it adds to.
  BuildSet builds = kBothBuilds;         // Those that the project has.

  // By the name that an option has in its build. All else is taken whole.
  std::map<std::string, Depth> in_cmake;
  std::set<std::string> left_in_bazel;
  std::set<size_t> left_refusals;  // Indexes of the CMake build's rules.

  Depth DepthOf(const std::string& cmake_option) const {
    const auto found = in_cmake.find(cmake_option);
    return found == in_cmake.end() ? Depth::kWhole : found->second;
  }
};

}  // namespace tfconfig::importer
