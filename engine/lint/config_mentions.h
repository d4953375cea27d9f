// The configs that scripts, CI files, docs and configure.py name, and those that they define.
#pragma once

#include <set>

#include "engine/base/diagnostic.h"
#include "engine/builds/bazel/file_tree.h"

namespace tfconfig::lint {

struct ConfigMentions {
  struct Use {
    std::string name;
    Edit edit;  // Its place is that of the name, and its text is empty.
  };

  std::vector<Use> uses;          // Less those that an rc file in a folder above them defines.
  std::set<std::string> written;  // A script writes a line such as `build:NAME ...`.
  std::vector<Place> cut_short;   // Where a file passes the cap.
};

ConfigMentions FindConfigMentions(const Host& host, const std::string& workspace,
                                  const bazel::FileTree& tree);

}  // namespace tfconfig::lint
