// Reads bazelrc files as Bazel's client does.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "engine/base/budget.h"
#include "engine/base/diagnostic.h"
#include "engine/host/host.h"
#include "engine/syntax/bazel/version.h"

namespace tfconfig {

struct RcWord {
  std::string text;  // Without quotes and escapes.
  Span at;
};

// `build:cuda --define=a=b` has the command "build", the config "cuda" and one argument.
struct RcLine {
  std::string command;
  std::string config;
  std::vector<RcWord> arguments;
  Span at;

  bool is_for_every_build() const { return command == "build" && config.empty(); }
};

// There must be a word.
RcLine RcLineOf(std::vector<RcWord> words);
// Without a line end, and with quotes where they are needed.
std::string TextOf(const RcLine& line);

std::vector<RcLine> ParseRc(const SourceFile& file);

// The configs that the words name with --config=NAME or --config NAME, each at its own place.
std::vector<RcWord> ConfigsNamedIn(const std::vector<RcWord>& words);

// The rc files of a workspace as one list of lines.
class WorkspaceRc {
 public:
  // An import that Bazel would stop at.
  struct BadImport {
    RcWord path;           // Relative to the workspace.
    bool is_loop = false;  // Else the file is missing.
  };

  // Reads .bazelrc, following imports in place. A file that is missing, is in `skipped` or is
  // already being read is passed over. By default the release is that of .bazelversion.
  WorkspaceRc(const Host& host, std::string workspace, const std::vector<std::string>& skipped,
              std::optional<BazelVersion> version = std::nullopt);

  const std::vector<RcLine>& lines() const { return lines_; }

  // Those of one config that have arguments, for any command. "" stands for no config.
  std::span<const RcLine* const> LinesNamed(string_view config) const;

  // Reports each file that is saved in a way that Bazel misreads.
  void ReportMisreadFiles(Severity severity, Diagnostics& diagnostics) const;

  const std::vector<const SourceFile*>& files() const { return files_; }
  const std::vector<BadImport>& bad_imports() const { return bad_imports_; }

  // The files that cannot be read, and the first import that passes a cap.
  const std::vector<Remark>& gaps() const { return gaps_; }

  // Whether the file at this path, relative to the workspace, was read.
  bool Includes(const std::string& path) const;

  // The first config that `bazel build --config=NAME` would find undefined: NAME itself, or one
  // that it expands to.
  std::optional<std::string> UndefinedConfig(const std::string& name) const;

 private:
  // False if the file is missing.
  bool Import(const Host& host, const RcWord& path);
  void Follow(const Host& host, RcLine import);
  void Stop(const RcWord& path, string_view why);

  std::string workspace_;
  std::vector<std::string> skipped_;
  std::optional<BazelVersion> version_;
  SourceSet sources_;
  std::vector<const SourceFile*> files_;
  std::vector<std::string> open_paths_;
  size_t import_count_ = 0;
  size_t bytes_ = 0;
  bool has_stopped_ = false;
  std::vector<RcLine> lines_;
  absl::flat_hash_map<string_view, std::vector<const RcLine*>> lines_by_config_;
  std::vector<BadImport> bad_imports_;
  std::vector<Remark> gaps_;
};

}  // namespace tfconfig
