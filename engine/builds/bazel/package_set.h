// A Bazel workspace with all its BUILD and .bzl files loaded, without Bazel or a network.
//
//   PackageSet loaded(host, "/src/app", {.repositories = {{"lib", "/src/lib"}}});
//   for (const Package* package : loaded.packages()) ...
#pragma once

#include <map>
#include <set>

#include "engine/base/budget.h"
#include "engine/builds/bazel/loader.h"

namespace tfconfig::bazel {

class PackageSet {
 public:
  struct Input {
    LoadOptions options;
    std::map<std::string, std::string> repositories;  // Folders by name. They win over WORKSPACE.
    std::set<std::string> deleted_packages;
    std::shared_ptr<const FileTree> tree;        // If it has been listed already.
    bool injects_repositories = false;           // An rc line does.
    std::map<std::string, std::string> fetched;  // Folders by name, for all that are absent.
    bool loads_packages = true;                  // Else only Find loads any.
  };

  PackageSet(const Host& host, const std::string& root, const Input& input);

  const FileTree& tree() const { return tree_; }
  const Repositories& repositories() const { return repositories_; }
  const RepositoryAliases& aliases() const { return repositories_.aliases(); }

  // Those whose files lie in the workspace, by path. Then come those again that test a
  // placeholder, with each one filled in. The last holds the selects that none reached.
  const std::vector<const Package*>& packages() const { return packages_; }

  // The files of the workspace that were read, by path.
  const std::vector<const LoadedFile*>& files() const { return files_; }

  // Folders with a WORKSPACE or MODULE.bazel of their own, which were left out.
  const std::vector<std::string>& other_workspaces() const { return other_workspaces_; }

  // Whether the file is one of files().
  bool Owns(const SourceFile* file) const { return own_sources_.contains(file); }

  // What passed a cap once the files were loaded. Only the first with each message is kept.
  const std::vector<Remark>& gaps() const { return gaps_; }
  void AddGap(Remark gap);

  // With those that Find has loaded.
  const std::vector<std::unique_ptr<Package>>& loaded_packages() const { return loaded_; }

  void NoteAbsent(const std::string& repository) { absent_.insert(repository); }

  // The repositories that cannot be read, although Find was asked for their targets or a condition
  // is declared by their macros. Sorted.
  std::vector<std::string> AbsentRepositories() const;

  // Those that Find has read where Bazel fetched them. Sorted.
  std::vector<std::string> FetchedRepositories() const;

  struct Lookup {
    const Package* package = nullptr;
    const Target* target = nullptr;
    bool is_missing = false;         // For certain. Without this or a target, nothing is known.
    bool is_likely_missing = false;  // Macros that cannot be read suggest nothing like its name.
    std::string build_file;          // Where the package is, or would be.
  };
  // Loads the package if need be.
  Lookup Find(string_view label);

  // Of packages(), by the hash of a label. That of an output gives the target that makes it.
  struct Declared {
    const Package* package = nullptr;
    const Target* target = nullptr;
    string_view name;  // Of the target. Empty for an output.
  };
  const absl::flat_hash_map<size_t, Declared>& declared() const { return declared_; }
  const Declared* FindDeclared(size_t label_hash) const {
    const auto found = declared_.find(label_hash);
    return found == declared_.end() ? nullptr : &found->second;
  }

  std::string LabelOf(const Package& package, const Edge& edge) const;
  Span Locate(string_view literal) { return loader_.Locate(literal); }

 private:
  struct Slot {
    const Package* package = nullptr;
    RepositoryFile file;
  };

  void FindRepositories(const LoadOptions& options);
  void RerunWithPlaceholders(const std::vector<PackageSource>& sources);
  void IndexTargets();
  void LoadAll(const std::set<std::string>& deleted_packages);

  std::shared_ptr<const FileTree> listing_;
  const FileTree& tree_ = *listing_;
  Repositories repositories_;
  Loader loader_;
  absl::flat_hash_map<std::pair<std::string, std::string>, Slot> slots_;
  std::vector<std::unique_ptr<Package>> loaded_;
  std::vector<const Package*> packages_;
  absl::flat_hash_map<size_t, Declared> declared_;
  std::vector<const LoadedFile*> files_;
  absl::flat_hash_set<const SourceFile*> own_sources_;
  std::vector<std::string> other_workspaces_;
  std::vector<Remark> gaps_;
  std::set<std::string> absent_;
};

}  // namespace tfconfig::bazel
