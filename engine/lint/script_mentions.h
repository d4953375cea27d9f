// The configs and flags that scripts, CI files, docs and configure.py name, and the configs that
// they define.
#pragma once

#include <set>

#include "engine/base/diagnostic.h"
#include "engine/builds/bazel/file_tree.h"

namespace tfconfig::lint {

struct ScriptMentions {
  struct Use {
    std::string name;
    Edit edit;           // Its place is that of the name, and its text is empty.
    std::string folder;  // At the top of the workspace, of a target that the command names.
  };

  // The wildcards of one script, such as "//src/...", as the packages that they start from.
  struct Wildcards {
    std::set<std::string> packages;
    std::set<std::string> words;  // Of its path and its text, which may name platforms.
  };

  std::vector<Use> uses;            // Less those that an rc file which they may use defines.
  std::set<std::string> written;    // A script writes a line such as `build:NAME ...`.
  std::vector<Place> cut_short;     // Where a file passes the cap.
  std::set<std::string> platforms;  // That a script gives to --platforms.
  std::set<std::string> cpus;       // Likewise to --cpu.
  std::vector<Wildcards> wildcards;
  std::vector<std::string> commands;  // The lines that set a define or a build setting.
};

std::set<std::string> ConfigsWrittenIn(string_view script);

ScriptMentions FindScriptMentions(const Host& host, const std::string& workspace,
                                  const bazel::FileTree& tree);

}  // namespace tfconfig::lint
