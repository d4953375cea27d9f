// The configs of a workspace's rc files, and what `bazel build` makes of a command line.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "engine/syntax/bazel/rc_file.h"

namespace tfconfig::bazel {

// Whether Bazel takes options for a command from lines that start with this word.
bool IsRcCommand(string_view word);

class RcConfigs {
 public:
  // `rc` must outlive this.
  explicit RcConfigs(const WorkspaceRc& rc);

  // The configs that `bazel build` knows, in the order of their first lines.
  const std::vector<std::string>& names() const { return names_; }

  // The lines of a config that apply to a command, in the order in which Bazel applies them.
  // The config "" is the lines that always apply.
  std::vector<const RcLine*> LinesOf(string_view config, string_view command = "build") const;
  bool IsDefinedForAnyCommand(string_view config) const { return !rc_.LinesNamed(config).empty(); }

  // The configs that expand to too much. Each stands for nothing.
  const std::vector<Remark>& gaps() const { return gaps_; }

  // Replaces each --config=NAME by itself and what it stands for. Undefined and cyclic ones stand
  // for nothing.
  std::vector<std::string> Expand(const std::vector<std::string>& arguments) const;

  // All that applies to `bazel build ARGUMENTS` on a host with that OS, expanded.
  std::vector<std::string> CommandLine(string_view host_os,
                                       const std::vector<std::string>& arguments) const;

  // The values of `--NAME=VALUE` in what every build on Linux gets, in order. A flag without a
  // value counts as "true", and --noNAME as "false".
  std::vector<std::string> CommonValues(string_view name) const;
  // The last of them, which wins.
  std::optional<std::string> CommonValue(string_view name) const;

  // Whether --enable_platform_specific_config gives builds on that OS a config.
  bool HasHostConfig(string_view host_os) const;

 private:
  struct Expansion;

  const std::vector<std::string>& ArgumentsOf(string_view config) const;
  void Expand(const std::vector<std::string>& arguments, Expansion& expansion) const;
  void DropWhatPassesCaps();

  const WorkspaceRc& rc_;
  std::vector<std::string> names_;
  absl::flat_hash_map<std::string, std::vector<std::string>> arguments_;  // For `bazel build`.
  std::vector<Remark> gaps_;
};

}  // namespace tfconfig::bazel
