// The folders of a workspace, listed once. Paths are relative to its root.
#pragma once

#include <array>
#include <map>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "engine/host/host.h"

namespace tfconfig::bazel {

// Any of these makes a folder the top of a repository, where labels start.
inline constexpr std::array<string_view, 4> kWorkspaceFiles = {"MODULE.bazel", "WORKSPACE",
                                                               "WORKSPACE.bazel", "REPO.bazel"};

class FileTree {
 public:
  using Folders = std::map<std::string, std::vector<DirectoryEntry>, std::less<>>;

  // Passes over .git and what .bazelignore or REPO.bazel names, and follows no link to a folder.
  FileTree(const Host& host, const std::string& root);

  const Folders& folders() const { return folders_; }

  // Links that lead to a folder above themselves.
  const std::vector<std::string>& loops() const { return loops_; }

  // The folders that .bazelignore or REPO.bazel names.
  const std::vector<std::string>& ignored() const { return ignored_; }

  // The folders that cannot be listed, each with the cause.
  const std::map<std::string, std::string>& unreadable() const { return unreadable_; }

  bool HasFile(const std::string& folder, string_view name) const;
  bool HasWorkspaceFile(const std::string& folder) const;

  // Adds what Bazel's glob() finds for `pattern` in a package. False if that is not known.
  // `on_entry` is called for each file and folder that it looks at.
  bool Glob(const std::string& package, string_view pattern, bool with_folders,
            absl::FunctionRef<void()> on_entry, std::vector<std::string>& found) const;

 private:
  Folders folders_;
  std::vector<std::string> loops_;
  std::vector<std::string> ignored_;
  std::map<std::string, std::string> unreadable_;
};

// The entry of that name in a folder's listing, or its end.
std::vector<DirectoryEntry>::const_iterator FindEntry(const std::vector<DirectoryEntry>& listing,
                                                      string_view name);

// In Bazel, * matches a name that starts with a dot, but *.txt does not.
enum class Hidden { kAsInBazel, kLikeOthers };

// Whether a path matches a pattern of glob().
bool MatchesGlob(string_view pattern, string_view path, Hidden hidden = Hidden::kAsInBazel);

}  // namespace tfconfig::bazel
