// The files of one commit, at the paths where a checkout would put them.
#pragma once

#include <map>
#include <string>

#include "engine/catalogue/load/includes.h"
#include "service/workspace/git.h"

namespace tfconfig {

// Links are followed within the commit. Paths outside the repository are the host's.
class GitSnapshot : public Snapshot {
 public:
  static absl::StatusOr<GitSnapshot> Of(const Git& git, const std::string& commit);

  std::string RealPath(const std::string& path) const override;
  absl::StatusOr<std::string> Read(const std::string& path) const override;
  absl::StatusOr<std::vector<DirectoryEntry>> List(const std::string& directory) const override;

 private:
  struct Entry {
    std::string mode;
    std::string hash;
  };

  explicit GitSnapshot(const Git& git) : git_(&git) {}

  absl::Status CheckNotInSubmodule(const std::string& real) const;
  absl::StatusOr<std::string> Content(const Entry& entry) const;
  std::optional<std::string> LinkTarget(const std::string& path) const;
  FileKind KindOf(const std::string& path) const;

  const Git* git_;
  std::map<std::string, Entry> entries_;                // By absolute path.
  mutable std::map<std::string, std::string> targets_;  // Of the links that were read, by hash.
};

}  // namespace tfconfig
