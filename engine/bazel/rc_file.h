// Reads bazelrc files as Bazel's client does.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/base/source.h"
#include "engine/host/host.h"

namespace tfconfig {

struct RcWord {
  std::string text;  // Without quotes and escapes.
  Location location;
};

// `build:cuda --define=a=b` has the command "build", the config "cuda" and one argument.
struct RcLine {
  std::string command;
  std::string config;
  std::vector<RcWord> arguments;
  Location location;
};

std::vector<RcLine> ParseRc(const SourceFile& file);

// The configs that the words name with --config=NAME or --config NAME, each at its own place.
std::vector<RcWord> ConfigsNamedIn(const std::vector<RcWord>& words);

// The rc files of a workspace as one list of lines.
class WorkspaceRc {
 public:
  // An import that Bazel would stop at.
  struct BadImport {
    RcWord path;           // Relative to the workspace.
    bool is_loop = false;  // Else the file cannot be read.
  };

  // Reads .bazelrc, following imports in place. A file that is missing, is in `skipped` or is
  // already being read is passed over.
  WorkspaceRc(const Host& host, std::string workspace, const std::vector<std::string>& skipped);

  const std::vector<RcLine>& lines() const { return lines_; }

  const std::vector<BadImport>& bad_imports() const { return bad_imports_; }

  // Whether the file at this path, relative to the workspace, was read.
  bool Includes(const std::string& path) const;

  // The first config that `bazel build --config=NAME` would find undefined: NAME itself, or one
  // that it expands to.
  std::optional<std::string> UndefinedConfig(const std::string& name) const;

 private:
  // False if the file cannot be read.
  bool Import(const Host& host, const std::string& path, const std::vector<std::string>& skipped);

  std::string workspace_;
  SourceSet sources_;
  std::vector<std::string> paths_;
  std::vector<std::string> open_paths_;
  std::vector<RcLine> lines_;
  std::vector<BadImport> bad_imports_;
};

}  // namespace tfconfig
