// The git repository that holds a workspace. All that is done here only reads.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "service/workspace/workspace.h"

namespace tfconfig {

struct GrepHit {
  std::string file;  // Relative to the workspace.
  int line;
  std::string text;
};

class Git {
 public:
  // Empty, with an error, if there is no git or no repository.
  static std::optional<Git> Open(const Workspace& workspace, Diagnostics& diagnostics);

  const Host& host() const { return *host_; }
  const std::string& top() const { return top_; }

  // These give the hash of a commit; or nothing, with an error.
  std::optional<std::string> Resolve(const std::string& revision, Diagnostics& diagnostics) const;
  std::optional<std::string> MergeBase(const std::string& one, const std::string& other,
                                       Diagnostics& diagnostics) const;

  // The lines of the workspace's text files that hold any of the words. Without a commit, they are
  // those of the working tree's files that git does not ignore.
  absl::StatusOr<std::vector<GrepHit>> Grep(const std::vector<std::string>& words,
                                            const std::string& commit) const;

  // Those of the files that git could not restore: changed, or not tracked.
  absl::StatusOr<std::vector<std::string>> Uncommitted(const std::vector<std::string>& paths) const;

  // What git prints, run in the workspace. The message of a failure is git's first line. The
  // status is NotFound if git exits with 1 and says nothing, as it does for the answer "none".
  absl::StatusOr<std::string> Run(std::vector<std::string> arguments) const;

 private:
  Git(const Workspace& workspace, std::string program)
      : host_(&workspace.host()), workspace_(workspace.root()), program_(std::move(program)) {}

  const Host* host_;
  std::string workspace_;
  std::string program_;
  std::string top_;
};

}  // namespace tfconfig
