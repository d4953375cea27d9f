// What a CMake project's files say of its options, found by running them for all configurations at
// once. Nothing is compiled, started or written.
#pragma once

#include <deque>
#include <map>

#include "engine/builds/c_macros.h"
#include "engine/builds/cmake/inventory.h"
#include "engine/builds/cmake/machine.h"
#include "engine/builds/cmake/trace.h"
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
  bool is_advanced = false;
  bool is_path = false;
  std::string other_project;  // One inside this project that declares it and can stand alone.
  string_view old_policy;     // The policy of its command, if that may be OLD.
  // The variable that every declaration takes its default from, if there is one.
  std::optional<std::string> default_variable;

  // For one that is on or off. Facts about other options use their `chosen`.
  bool is_boolean = true;
  Fact chosen;    // A variable: the entry is on.
  Fact declared;  // A command declares it.
  Fact default_on;
  Fact offered = Fact::Constant(true);  // The conditions of a dependent option hold.
  Fact result;                          // It is on at the end of its folder's CMakeLists.txt.

  Items initial;                     // Its default as text, where it is declared.
  std::vector<std::string> choices;  // Its STRINGS property.
  std::vector<std::string> compared_with;
};

// A message(FATAL_ERROR).
struct Refusal {
  Location at;
  Fact when;
  std::string message;
};

// A command that finds something out, and that a probe could stand for.
struct Lookup {
  std::string subject;  // A name for what it looks for.
  Probe probe;
};

// A configure_file() whose result C code can include.
struct HeaderTemplate {
  Location at;
  std::string path;
  std::string output;  // Below the folder of the build.
  bool is_at_only = false;
  std::map<std::string, Items> variables;  // All that it names.
};

struct Project {
  SourceSet sources;
  std::map<std::string, const SourceFile*> files;  // Those that ran, by path.
  std::map<std::string, Script> scripts;
  std::string name;
  std::string oldest_cmake;
  Machine machine;
  std::map<std::string, Lookup> lookups;  // By the unknown text of their result.
  std::vector<HeaderTemplate> templates;
  std::deque<CacheEntry> options;  // As declared.
  CMacros macros;
  std::vector<Refusal> refusals;
  std::vector<Remark> errors;
  std::vector<Remark> gaps;  // What could not be followed, so that options may have been missed.
  // It passed a cap, so the facts are incomplete. The last gap says which, and where.
  bool was_cut_short = false;
  // The statements that took long and can only compute. Their results were taken as unknown.
  std::set<std::string> shortcuts;
  Trace trace;
  Inventory inventory;
};

// An inventory takes longer, as the functions that make targets then have to run.
enum class Detail { kOptions, kInventory };

// `folder` holds the top CMakeLists.txt, and is relative to `workspace`. The catalogue, which may
// be null, says what its generated module declares: that text is not read.
Project ReadProject(const Host& host, const std::string& workspace, const std::string& folder,
                    const PlatformTable& table, const Catalogue* catalogue, Diagram& diagram,
                    Detail detail = Detail::kOptions);

struct Tracing {
  const Requests& requests;
  std::set<std::string> shortcuts;  // These are taken from the start.
  bool finds_shortcuts = false;
};

// The same, but the module does all that the catalogue says, and the result has a trace.
Project TraceProject(const Host& host, const std::string& workspace, const std::string& folder,
                     const PlatformTable& table, const Catalogue* catalogue, const Tracing& tracing,
                     Diagram& diagram);

// Whether CMake or its modules act on a variable of this name.
bool IsReadByCmakeItself(string_view variable);

}  // namespace tfconfig::cmake
