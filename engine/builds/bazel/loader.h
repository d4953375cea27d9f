// Reads and runs the Starlark files of a workspace. A .bzl file runs once, when it is first loaded.
#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "engine/builds/bazel/globals.h"
#include "engine/syntax/bazel/version.h"
#include "engine/syntax/starlark/parser.h"

namespace tfconfig::bazel {

// What is kept of every file that was read.
struct LoadedFile {
  std::unique_ptr<SourceFile> source;
  bool is_template = false;
  bool is_rerun = false;  // With a placeholder filled in.
  std::vector<Span> sites;
  std::vector<LoadFault> faults;
};

struct PackageSource {
  std::string repository;
  std::string package;
  RepositoryFile file;
  bool lies_among_sources = false;  // False for a file that is meant for a download.
  bool is_unclaimed = false;        // No repository is known to have it as its build_file.
  std::string filled;               // The placeholder of a template that is taken as true.
  PlaceholderUse filled_in;
};

// How the workspace's Bazel loads it.
struct LoadOptions {
  BazelVersion version = kNewestBazel;
  bool runs_workspace_file = true;  // Even beside MODULE.bazel.
  bool adds_default_repositories = true;
  bool lacks_language_rules = false;  // So that they must be loaded.
  bool tries_placeholders = false;    // Else a condition on one is unknown.
};

class Loader {
 public:
  Loader(const Host& host, std::string root, const FileTree& tree, Repositories& repositories,
         const LoadOptions& options);

  // Runs WORKSPACE, or MODULE.bazel with what it includes and the extensions that it uses, and so
  // declares repositories.
  void LoadWorkspaceFile(const std::string& path);

  // In parallel. The result is the same as if they were loaded in turn.
  std::vector<std::unique_ptr<Package>> LoadPackages(const std::vector<PackageSource>& sources);

  // `text` stands in for the file, if given.
  std::unique_ptr<Package> LoadPackage(const PackageSource& source,
                                       std::optional<std::string> text = std::nullopt);

  // Loads a .bzl file unless something already has. Call it after the packages are loaded.
  void LoadUnusedExtension(const std::string& label, const std::string& path);

  // The selects at those sites of .bzl files that `reached` lacks, each read as it stands alone.
  std::unique_ptr<Package> ReadUnreachedSelects(const absl::flat_hash_set<Span>& reached);

  // The string literal that some text came from. Its file is null for computed text.
  Span Locate(string_view text);

  // In no fixed order.
  const std::vector<std::unique_ptr<LoadedFile>>& files() const { return files_; }

 private:
  class FileEnvironment;

  struct Extension {
    std::string label;
    LoadedFile* file = nullptr;  // Null if there is none to read.
    RepositoryFile found;
    starlark::Heap heap;
    starlark::Program program;
    starlark::Module module;
    absl::flat_hash_map<string_view, int> slots;
    bool is_usable = false;  // It has run, and its symbols can be trusted.
    bool is_in_cycle = false;
    Span pending_load;
  };

  LoadedFile& Read(const RepositoryFile& found, std::optional<std::string> text = std::nullopt);
  static starlark::Program Parse(LoadedFile& file, starlark::Dialect dialect, starlark::Heap& heap);
  // Sets `is_spent` if the budget ran out.
  std::unique_ptr<Package> RunPackage(const PackageSource& source, LoadedFile& file,
                                      bool is_restricted, bool& is_spent);
  std::unique_ptr<Package> RunPackageAlone(const PackageSource& source, LoadedFile& file);
  void RunModuleExtension(const std::string& label, const std::string& name);
  void ShrinkBudgetsIfFull();
  const Extension& Import(const std::string& label, Span at);
  void Run(Extension& extension, LoadedFile& file);
  void ReportCycle(const Extension& again);

  const Host& host_;
  std::string root_;
  const FileTree& tree_;
  Repositories& repositories_;
  LoadOptions options_;

  std::mutex files_mutex_;
  std::vector<std::unique_ptr<LoadedFile>> files_;
  std::map<const char*, const SourceFile*> files_by_address_;

  std::recursive_mutex extensions_mutex_;
  absl::flat_hash_map<std::string, std::unique_ptr<Extension>> extensions_;
  absl::flat_hash_set<std::string> extension_paths_;
  std::vector<Extension*> running_;
  bool is_loading_unused_ = false;
  size_t extension_bytes_ = 0;  // Of those that have run.
  int spent_extensions_ = 0;

  int spent_packages_ = 0;
};

}  // namespace tfconfig::bazel
