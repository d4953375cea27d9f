#include "engine/builds/bazel/package_set.h"

#include <set>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "engine/base/path.h"
#include "engine/builds/bazel/hidden_names.h"

namespace tfconfig::bazel {
namespace {

using FileKindInRepository = RepositoryFile::Kind;

bool IsInside(string_view path) { return path != ".." && !absl::StartsWith(path, "../"); }

bool IsNamedAsOverlay(string_view name) {
  return absl::EndsWith(name, ".BUILD") || absl::EndsWith(name, ".BUILD.bazel");
}

// Sorts the files of the tree by what they are to Bazel.
class Inventory {
 public:
  Inventory(const FileTree& tree, const Repositories& repositories) : tree_(tree) {
    for (const auto& [name, repository] : repositories.all()) {
      if (repository.build_file.empty()) {
        if (repository.folder) roots_.try_emplace(*repository.folder, name);
        continue;
      }
      const RepositoryFile file = repositories.FindBuildFile(name, "");
      if (file.kind != FileKindInRepository::kFile) continue;
      overlays_.try_emplace(file.path, name);
      overlay_names_.insert(BaseName(file.path));
    }
    for (const auto& [folder, entries] : tree.folders()) {
      const std::optional<Home> home = HomeOf(folder);
      homes_[folder] = home;
      if (!home) continue;
      for (const DirectoryEntry& entry : entries) {
        if (entry.kind != FileKind::kDirectory) Add(*home, folder, entry.name);
      }
    }
  }

  std::vector<PackageSource> packages;
  std::vector<std::pair<std::string, std::string>> extensions;  // Label and path.
  std::vector<std::string> other_workspaces;

 private:
  struct Home {
    std::string repository;
    std::string path;     // Of the folder within the repository.
    std::string package;  // The nearest at or above the folder.
  };

  std::optional<Home> HomeOf(const std::string& folder) {
    if (const auto root = roots_.find(folder); root != roots_.end()) return Home{root->second};
    const size_t slash = folder.rfind('/');
    std::optional<Home> home = homes_[folder.substr(0, slash == std::string::npos ? 0 : slash)];
    if (!home) return home;
    if (tree_.HasWorkspaceFile(folder)) {
      other_workspaces.push_back(folder);
      return std::nullopt;
    }
    home->path = Below(home->path, folder.substr(slash + 1));
    if (tree_.HasFile(folder, "BUILD") || tree_.HasFile(folder, "BUILD.bazel"))
      home->package = home->path;
    return home;
  }

  void Add(const Home& home, const std::string& folder, const std::string& name) {
    const bool is_extension = absl::EndsWith(name, ".bzl");
    if (!is_extension && !absl::StrContains(name, "BUILD") && !overlay_names_.contains(name))
      return;
    const RepositoryFile file{FileKindInRepository::kFile, Below(folder, name)};
    if (is_extension) {
      const std::string below = Below(home.path, name).substr(home.package.size());
      extensions.emplace_back(absl::StrCat(home.repository.empty() ? "" : "@", home.repository,
                                           "//", home.package, ":", absl::StripPrefix(below, "/")),
                              file.path);
    } else if (const auto overlay = overlays_.find(file.path); overlay != overlays_.end()) {
      packages.push_back({overlay->second, "", file});
    } else if (IsNamedAsOverlay(name)) {
      // It gets a repository of its own, under a name that no label of the workspace has.
      packages.push_back({absl::StrCat("<", file.path, ">"), "", file, false, true});
    } else if (name == "BUILD.bazel" ||
               (name == "BUILD" && (!tree_.HasFile(folder, "BUILD.bazel") ||
                                    overlays_.contains(Below(folder, "BUILD.bazel"))))) {
      packages.push_back({home.repository, home.path, file, true});
    }
  }

  const FileTree& tree_;
  absl::flat_hash_map<std::string, std::string> roots_;     // The repository of a folder.
  absl::flat_hash_map<std::string, std::string> overlays_;  // The repository of a BUILD file.
  absl::flat_hash_set<std::string> overlay_names_;
  absl::flat_hash_map<std::string, std::optional<Home>> homes_;
};

}  // namespace

PackageSet::PackageSet(const Host& host, const std::string& root, const Input& input)
    : listing_(input.tree != nullptr ? input.tree : std::make_shared<FileTree>(host, root)),
      repositories_(host, root),
      loader_(host, root, tree_, repositories_, input.options) {
  repositories_.SetFetched(input.fetched);
  for (const auto& [name, folder] : input.repositories) {
    repositories_.Declare(name, {.folder = folder});
    repositories_.module_names.insert(name);
  }
  repositories_.has_other_names = input.injects_repositories;
  repositories_.has_default_names = input.options.adds_default_repositories;
  FindRepositories(input.options);
  if (input.loads_packages) LoadAll(input.deleted_packages);
  IndexTargets();
}

void PackageSet::IndexTargets() {
  size_t count = 0;
  for (const Package* package : packages_)
    count += package->targets.size() + package->outputs.size();
  declared_.reserve(count);
  for (const Package* package : packages_) {
    for (const auto& [name, target] : package->targets)
      declared_.try_emplace(target->label_hash, Declared{package, target.get(), name});
    for (const auto& [hash, target] : package->outputs)
      declared_.try_emplace(hash, Declared{package, target});
  }
}

std::string PackageSet::LabelOf(const Package& package, const Edge& edge) const {
  return FullLabel(edge.text, edge.is_in_full
                                  ? LabelContext{&aliases()}
                                  : LabelContext{&aliases(), package.repository, package.name});
}

void PackageSet::FindRepositories(const LoadOptions& options) {
  repositories_.Alias("build_bazel_apple_support", "apple_support");
  const bool has_module = tree_.HasFile("", "MODULE.bazel");
  if (has_module) loader_.LoadWorkspaceFile("MODULE.bazel");
  const bool has_long_name = tree_.HasFile("", "WORKSPACE.bazel");
  for (const char* name : {has_long_name ? "WORKSPACE.bazel" : "WORKSPACE", "WORKSPACE.bzlmod"}) {
    if (tree_.HasFile("", name) && (options.runs_workspace_file || !has_module))
      loader_.LoadWorkspaceFile(name);
  }
  repositories_.has_other_names |= !has_module;
  // Last, as the workspace may be rules_go itself.
  repositories_.Alias("io_bazel_rules_go", "rules_go");
}

void PackageSet::RerunWithPlaceholders(const std::vector<PackageSource>& sources) {
  std::vector<PackageSource> reruns;
  for (size_t i = 0; i < sources.size(); ++i) {
    for (const auto& [name, use] : loaded_[i]->placeholders) {
      reruns.emplace_back(sources[i]).filled = name;
      reruns.back().filled_in = use;
    }
  }
  std::ranges::move(loader_.LoadPackages(reruns), std::back_inserter(loaded_));
}

void PackageSet::LoadAll(const std::set<std::string>& deleted_packages) {
  Inventory inventory(tree_, repositories_);
  std::erase_if(inventory.packages, [&](const PackageSource& source) {
    return source.repository.empty() && deleted_packages.contains(source.package);
  });
  other_workspaces_ = inventory.other_workspaces;
  // Its own name is likely the one that this workspace knows it by. Its files are only looked into.
  for (const std::string& folder : other_workspaces_) {
    for (const char* name : {"MODULE.bazel", "WORKSPACE.bazel", "WORKSPACE"}) {
      if (tree_.HasFile(folder, name)) repositories_.DeclareByOwnName(folder, name);
    }
  }
  loaded_ = loader_.LoadPackages(inventory.packages);
  for (size_t i = 0; i < loaded_.size(); ++i) {
    const PackageSource& source = inventory.packages[i];
    slots_[std::pair(source.repository, source.package)] = {loaded_[i].get(), source.file};
  }
  RerunWithPlaceholders(inventory.packages);
  absl::flat_hash_set<Span> reached;
  for (const std::unique_ptr<Package>& package : loaded_) {
    for (const SelectUse& use : package->selects) reached.insert(use.select.site);
    packages_.push_back(package.get());
  }
  for (const auto& [label, path] : inventory.extensions) loader_.LoadUnusedExtension(label, path);
  packages_.push_back(loaded_.emplace_back(loader_.ReadUnreachedSelects(reached)).get());

  for (const std::unique_ptr<LoadedFile>& file : loader_.files()) {
    if (file->is_template || file->is_rerun || !IsInside(file->source->name())) continue;
    files_.push_back(file.get());
    own_sources_.insert(file->source.get());
  }
  std::ranges::sort(files_, {},
                    [](const LoadedFile* file) { return string_view(file->source->name()); });
}

void PackageSet::AddGap(Remark gap) {
  if (!Contains(gaps_, gap.message, &Remark::message)) gaps_.push_back(std::move(gap));
}

std::vector<std::string> PackageSet::AbsentRepositories() const {
  std::set<std::string> names = absent_;
  for (const auto& [name, slot] : slots_) {
    if (!name.first.empty() && slot.package == nullptr &&
        slot.file.kind == FileKindInRepository::kUnknown)
      names.insert(name.first);
  }
  return {names.begin(), names.end()};
}

std::vector<std::string> PackageSet::FetchedRepositories() const {
  std::set<std::string> names;
  for (const auto& [name, slot] : slots_) {
    if (slot.package != nullptr && repositories_.IsFetched(slot.file.path))
      names.insert(name.first);
  }
  return {names.begin(), names.end()};
}

PackageSet::Lookup PackageSet::Find(string_view label) {
  const LabelParts parts = SplitLabel(label);
  if (label.empty() || parts.package == kNoPackage || parts.package == "external" ||
      label == kDefaultCondition)
    return {};
  const auto [entry, is_new] =
      slots_.try_emplace(std::pair<std::string, std::string>(parts.repository, parts.package));
  Slot& slot = entry->second;
  if (is_new) {
    slot.file = repositories_.FindBuildFile(parts.repository, parts.package);
    PackageSource source{entry->first.first, entry->first.second, slot.file};
    if (slot.file.is_readable()) {
      slot.package = loaded_.emplace_back(loader_.LoadPackage(source)).get();
    } else if (auto text = StandInFor({parts.repository, parts.package, "BUILD"})) {
      source.file = {FileKindInRepository::kTemplate,
                     absl::StrCat("@", parts.repository, "//", parts.package)};
      slot.package = loaded_.emplace_back(loader_.LoadPackage(source, std::move(text))).get();
    }
  }
  Lookup lookup{.package = slot.package, .build_file = slot.file.path};
  if (slot.package == nullptr) {
    lookup.is_missing = slot.file.kind == FileKindInRepository::kMissing;
  } else if (const auto found = slot.package->targets.find(parts.name);
             found != slot.package->targets.end()) {
    lookup.target = found->second.get();
  } else {
    lookup.is_missing = slot.package->is_complete;
    lookup.is_likely_missing = !MayDeclare(*slot.package, parts.name);
    if (slot.package->file->name().starts_with('@'))
      NoteAbsent(slot.package->repository);  // A stand-in.
  }
  return lookup;
}

}  // namespace tfconfig::bazel
