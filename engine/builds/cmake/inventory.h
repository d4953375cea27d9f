// What a CMake project makes and what it uses, each with the configurations in which it does.
#pragma once

#include <map>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "engine/builds/cmake/texts.h"
#include "engine/builds/compiler_flags.h"
#include "engine/syntax/cmake/parser.h"

namespace tfconfig::cmake {

// One run of a command.
struct Site {
  const Command* command = nullptr;
  const Command* caller = nullptr;  // The outermost call of a function that led there, if any.
  Fact when;
};

// A target, an export set or a command.
struct Product {
  Site first;  // Its command is null if nothing makes it.
  Fact is_made;
  Fact is_found;  // if(TARGET) or if(COMMAND) says that something else has made it.
};

struct Target : Product {
  std::string folder;   // In which it is made.
  bool is_own = false;  // Neither imported nor an alias.
  bool is_alias = false;
  bool has_unknown_sources = false;
  Fact is_interface;
  // The two forms of target_link_libraries(), which may not be mixed.
  Fact links_with_keyword;
  Fact links_without_keyword;
};

struct Need {
  enum class Kind {
    kTarget,      // It must have been made before.
    kDependency,  // It may be made later, as may the next two.
    kLibrary,     // If there is no such target, the linker looks for a library.
    kExportSet,
    kCommand,
  };

  Kind kind;
  std::string name;
  Site site;
  Fact was_made;               // By then.
  bool is_built_here = false;  // The command takes no imported target.
  bool is_passed_on = false;  // It is for the users of a target, and CMake misses it only in those.
};

// Code that ran and was not followed. It may make any of the above.
struct Supplier {
  enum class Kind {
    kModule,    // One of CMake's own, or a search. What it makes is named after it.
    kPackage,   // Any other find_package() or module.
    kProject,   // A subdirectory, a download, or a command that is not known.
    kTarget,    // It makes one target, whose name is not known in full.
    kAnything,  // A part of the project itself.
  };

  Kind kind;
  std::string name;  // Its first arguments.
  Fact when;
};

struct NamedFile {
  enum class Kind { kSource, kTemplate, kFolder, kScript, kInstalled };

  Kind kind;
  std::string path;    // As it was given.
  std::string folder;  // Of the running CMakeLists.txt, relative to the workspace.
  Site site;
  std::string target;  // Of a source.
};

// One that find_package() or include() looks for. The latter has not found it in the project.
struct NamedModule {
  std::string name;
  Site site;
  bool is_path_known = false;  // Nothing else can have added a folder of modules.
};

// A command that CMake refuses or misreads.
struct Malformed {
  Site site;
  Fact is_wrong;
  std::string message;
  std::string help;
  bool is_fatal = true;  // Else CMake goes on without the effect that was meant.
};

struct GivenFlag {
  std::string text;
  const FlagLimit* limit = nullptr;
  Site site;
};

// A test of a variable before the option() that gives it its default.
struct EarlyRead {
  std::string name;
  Site site;  // It holds only where the default is then on.
  Location declaration;
};

// A comparison, or a test with DEFINED, that an unknown of the diagram stands for.
struct Question {
  std::string left;
  std::string test;
  std::string right;
};

struct Inventory {
  absl::flat_hash_map<const Command*, Site> first_runs;
  std::map<std::string, Target> targets;
  std::map<std::string, Product> export_sets;
  Fact has_unknown_export_set;
  std::map<std::string, Product> commands;  // The project's own, and those of CMake's modules.
  std::vector<Need> needs;
  std::vector<Supplier> suppliers;

  std::vector<NamedFile> files;
  // The last parts of the paths that some command may write, or that if(EXISTS) asks for.
  absl::flat_hash_map<std::string, Fact> written_names;
  std::set<std::string> written_endings;  // Of those that are not known in full.

  std::vector<NamedModule> modules;
  std::vector<NamedFile> globs;  // The patterns of file(GLOB), with ** for GLOB_RECURSE.
  std::vector<std::pair<std::string, Site>> links;
  std::vector<Malformed> malformed;
  std::vector<GivenFlag> flags;  // Those that have a limit.
  std::vector<EarlyRead> early_reads;
  std::map<int, Question> questions;               // By the diagram's variable.
  absl::flat_hash_set<std::string> set_variables;  // By any command that ran.
  absl::flat_hash_set<std::string> read_variables;
  bool has_unknown_variables = false;              // One is set under a name that is not known.
  absl::flat_hash_set<std::string> foreign_words;  // What was passed to suppliers.
};

}  // namespace tfconfig::cmake
