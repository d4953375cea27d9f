// What is not in the workspace, and will be once someone has set it up.
#pragma once

#include <optional>
#include <set>

#include "engine/builds/bazel/file_tree.h"

namespace tfconfig::lint {

class SetUpFiles {
 public:
  SetUpFiles(const Host& host, std::string workspace, const bazel::FileTree& tree)
      : host_(host), workspace_(std::move(workspace)), tree_(tree) {}

  // By the .gitignore files of the workspace, which need not be a checkout.
  bool IsIgnored(const std::string& path) const;

  // Whether git ignores the file, it is in a submodule, or a script that writes files names it.
  bool MayMake(const std::string& path) { return MayMake(path, true); }

  // Likewise, but a CMake file does not count, as its lists name every source.
  bool MayMakeSource(const std::string& path) { return MayMake(path, false); }

  // Whether a script holds a line such as `build:NAME ...`.
  bool MayDefineConfig(const std::string& name);

 private:
  struct Writer {
    std::string text;
    bool is_cmake = false;
  };

  const std::vector<Writer>& Writers();
  bool IsInSubmodule(const std::string& path);
  bool MayMake(const std::string& path, bool counts_cmake);

  const Host& host_;
  std::string workspace_;
  const bazel::FileTree& tree_;
  // Each is made when it is first needed.
  std::optional<std::vector<Writer>> writers_;  // The scripts that write files.
  std::optional<std::vector<std::string>> submodules_;
  std::optional<std::set<std::string>> configs_;
  std::map<std::pair<std::string, bool>, bool> known_paths_;
};

}  // namespace tfconfig::lint
