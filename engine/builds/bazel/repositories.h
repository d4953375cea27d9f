// Where the repositories that a workspace names can be read, if anywhere.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "engine/builds/bazel/target.h"
#include "engine/host/host.h"
#include "engine/syntax/bazel/label.h"

namespace tfconfig::bazel {

// Folders are relative to the workspace.
struct Repository {
  std::optional<std::string> folder;
  std::string build_file;  // The label of a file that stands in for its top BUILD file.
  std::optional<std::string> rule_folder;  // Of the .bzl file whose rule makes it.
  bool is_a_guess = false;                 // So nothing can be missing from it.
};

struct RepositoryFile {
  enum class Kind {
    kUnknown,  // Nothing can be said.
    kMissing,  // The repository is there, and the file is not.
    kFile,
    kTemplate,  // A guess, such as what the repository's rule presumably makes the file from.
  };
  Kind kind = Kind::kUnknown;
  std::string path;  // Relative to the workspace.

  bool is_readable() const { return kind == Kind::kFile || kind == Kind::kTemplate; }
};

// What stands in for a file of a well-known repository, such as @platforms or skylib, as far as
// projects commonly use it. It is read as a template, so %{unknown} is an unknown value.
std::optional<std::string> StandInFor(const LabelParts& file);

// The name that module() or workspace() gives, if it is written out.
std::optional<string_view> OwnNameIn(const starlark::Program& program);

// Whether a release of Bazel that runs WORKSPACE files may declare it by itself.
bool MayBeDefaultRepository(string_view name);

class Repositories {
 public:
  Repositories(const Host& host, std::string root);

  // The first declaration of a name holds. A folder that does not exist is dropped.
  void Declare(const std::string& name, Repository repository);
  // Under the name that module() or workspace() gives in that file of the folder.
  void DeclareByOwnName(const std::string& folder, const std::string& file_name);
  void Alias(const std::string& other_name, const std::string& name);
  // The folders, by name, that are read where nothing else is known of a repository.
  void SetFetched(std::map<std::string, std::string> folders);
  bool IsFetched(string_view path) const;

  // The names that MODULE.bazel gives to repositories. Its other statements give none.
  std::set<std::string, std::less<>> module_names;
  bool has_other_names = false;    // One is computed, or a WORKSPACE file may declare any.
  bool has_default_names = false;  // Those that Bazel adds to a WORKSPACE file, even to none.

  // Whether the main repository surely has none of that name.
  bool IsUndeclared(string_view name) const;

  Pairs flag_aliases;  // That MODULE.bazel declares: each name with the label of its flag.

  const RepositoryAliases& aliases() const { return aliases_; }
  const std::map<std::string, Repository>& all() const { return all_; }

  RepositoryFile FindFile(const LabelParts& label) const;
  RepositoryFile FindBuildFile(string_view repository, string_view package) const;

 private:
  bool IsFile(const std::string& path) const;
  bool MayBeHidden(const std::string& path) const;
  RepositoryFile FindFetched(const LabelParts& label) const;
  RepositoryFile FindTemplate(const std::string& rule_folder, const LabelParts& label) const;

  const Host& host_;
  std::string root_;
  RepositoryAliases aliases_;
  std::map<std::string, Repository> all_;
  std::map<std::string, std::string> fetched_;
};

}  // namespace tfconfig::bazel
