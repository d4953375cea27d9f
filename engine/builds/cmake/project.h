// What a CMake project's files say of its options, found by running them for all configurations at
// once. Nothing is compiled, started or written.
#pragma once

#include <deque>
#include <map>

#include "engine/builds/c_macros.h"
#include "engine/builds/platform_sets.h"
#include "engine/catalogue/catalogue.h"
#include "engine/syntax/cmake/parser.h"

namespace tfconfig::cmake {

// An entry of the cache that the user may set.
struct CacheEntry {
  std::string name;
  std::string help;
  Location at;
  bool is_generated = false;  // By tfconfig.
  bool is_read = false;
  bool is_cache_entry = false;  // Declared by set(), which is also how a dependency is configured.

  // For one that is on or off. Facts about other options use their `chosen`.
  bool is_boolean = true;
  Fact chosen;    // A variable: the entry is on.
  Fact declared;  // A command declares it.
  Fact default_on;
  Fact result;  // It is on at the end of its folder's CMakeLists.txt.

  std::string default_text;          // For any other, and for a switch whose default is AUTO.
  std::string initial_text;          // As set() gave it.
  std::vector<std::string> choices;  // Its STRINGS property.
};

// A message(FATAL_ERROR).
struct Refusal {
  Location at;
  Fact when;
  std::string message;
};

struct Project {
  SourceSet sources;
  std::map<std::string, const SourceFile*> files;  // Those that ran, by path.
  std::string name;
  std::deque<CacheEntry> options;  // As declared.
  CMacros macros;
  std::vector<Refusal> refusals;
  std::vector<Remark> errors;
  std::vector<Remark> gaps;  // What could not be followed, so that options may have been missed.
  // It passed a cap, so the facts are incomplete. The last gap says which, and where.
  bool was_cut_short = false;
};

// `folder` holds the top CMakeLists.txt, and is relative to `workspace`. The catalogue, which may
// be null, says what its generated module declares: that text is not read.
Project ReadProject(const Host& host, const std::string& workspace, const std::string& folder,
                    const PlatformTable& table, const Catalogue* catalogue, Diagram& diagram);

}  // namespace tfconfig::cmake
