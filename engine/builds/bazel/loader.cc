#include "engine/builds/bazel/loader.h"

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "engine/base/caps.h"
#include "engine/base/parallel.h"
#include "engine/base/path.h"
#include "engine/base/vendored.h"
#include "engine/builds/bazel/file_environment.h"

namespace tfconfig::bazel {
namespace {

using starlark::Dialect;
using starlark::Heap;
using starlark::Program;

}  // namespace

Loader::Loader(const Host& host, std::string root, const FileTree& tree, Repositories& repositories,
               const LoadOptions& options)
    : host_(host),
      root_(std::move(root)),
      tree_(tree),
      repositories_(repositories),
      options_(options) {}

LoadedFile& Loader::Read(const RepositoryFile& found, std::optional<std::string> text) {
  absl::StatusOr<std::string> read =
      text ? *std::move(text) : host_.Read(JoinPath(root_, found.path));
  auto file = std::make_unique<LoadedFile>();
  file->source = std::make_unique<SourceFile>(found.path, read.ok() ? std::move(*read) : "");
  file->is_template = found.kind == RepositoryFile::Kind::kTemplate;
  if (!read.ok()) {
    file->faults.push_back({{{file->source.get(), 1, 1},
                             absl::StrCat("this file cannot be read: ", read.status().message())},
                            LoadFault::Kind::kUnreadable});
  }
  const std::lock_guard lock(files_mutex_);
  files_by_address_[file->source->text().data()] = file->source.get();
  return *files_.emplace_back(std::move(file));
}

Span Loader::Locate(string_view text) {
  const std::lock_guard lock(files_mutex_);
  const auto next = files_by_address_.upper_bound(text.data());
  if (next == files_by_address_.begin()) return {};
  const auto [start, file] = *std::prev(next);
  if (std::less_equal<>()(start + file->text().size(), text.data()) || start == text.data())
    return {};
  const size_t offset = text.data() - start;
  return {file, offset - 1, offset + text.size() + 1};  // With its quotes.
}

Program Loader::Parse(LoadedFile& file, Dialect dialect, Heap& heap) {
  Program program =
      starlark::Parse(*file.source, file.is_template ? Dialect::kTemplate : dialect, heap.arena());
  if (program.error)
    file.faults.push_back(
        {*program.error, program.is_too_large ? LoadFault::Kind::kCap : LoadFault::Kind::kSyntax});
  for (const starlark::SelectSite& site : program.sites) file.sites.push_back(site.call->at);
  return program;
}

void Loader::LoadWorkspaceFile(const std::string& path) {
  std::vector<std::string> paths = {path};
  Pairs extensions;
  for (size_t i = 0; i < std::min(paths.size(), caps::kChain); ++i) {
    LoadedFile& file = Read({RepositoryFile::Kind::kFile, paths[i]});
    Heap heap;
    const Program program = Parse(file, Dialect::kBuild, heap);
    // A later load may bind the name `workspace` to a macro, and hide this call from the evaluator.
    if (const std::optional<string_view> name = OwnNameIn(program))
      repositories_.Alias(std::string(*name), "");
    starlark::Module module{&program};
    FileEnvironment environment(*this, file, module, heap);
    environment.repositories = &repositories_;
    const bool is_module = path == "MODULE.bazel";
    const auto is_own_name = [](const starlark::Node* statement) {
      return statement->kind == starlark::Syntax::kCall && (*statement)[0].text == "workspace";
    };
    repositories_.has_other_names |=
        !environment.Run() || !file.faults.empty() ||
        (!is_module && !std::ranges::all_of(program.statements, is_own_name));
    for (const auto& [label, at] : environment.included_files) {
      const RepositoryFile included = repositories_.FindFile(SplitLabel(label));
      if (included.kind == RepositoryFile::Kind::kFile) AddOnce(paths, included.path);
      repositories_.has_other_names |= included.kind != RepositoryFile::Kind::kFile;
      if (included.kind != RepositoryFile::Kind::kMissing) continue;
      file.faults.push_back({{at, absl::StrCat("there is no file ", included.path, " to include"),
                              "restore the file, or remove this line"},
                             LoadFault::Kind::kMissingFile,
                             {},
                             included.path});
    }
    for (const auto& used : environment.used_extensions) {
      if (extensions.size() < caps::kModuleExtensions) AddOnce(extensions, used);
    }
  }
  // Only now are the names of all repositories known, which their loads may use.
  for (const auto& [label, name] : extensions)
    RunModuleExtension(FullLabel(label, {&repositories_.aliases()}), name);
}

// Its argument is unknown, so it declares what it declares whatever the modules ask of it.
void Loader::RunModuleExtension(const std::string& label, const std::string& name) {
  if (repositories_.FindFile(SplitLabel(label)).kind != RepositoryFile::Kind::kFile) return;
  const Extension& extension = Import(label, {});
  const auto slot = extension.slots.find(name);
  if (!extension.is_usable || slot == extension.slots.end()) return;
  Heap heap;
  heap.Restrict();
  LoadedFile scratch{std::make_unique<SourceFile>("", "")};
  starlark::Module module = extension.module;
  FileEnvironment environment(*this, scratch, module, heap);
  environment.repositories = &repositories_;
  starlark::Evaluator evaluator(heap, environment);
  const starlark::Value implementation = module.globals[slot->second];
  const starlark::Value context{};
  try {
    if (implementation.is(starlark::Type::kFunction))
      evaluator.TryInvoke(implementation, {evaluator, heap, {}, {}, {&context, 1}});
  } catch (const PastCap&) {
    return;  // The other repositories stay absent.
  }
}

// Those that need more than the small budget run again, one at a time, to bound the memory. If one
// of them runs away, which others get the large budget must not depend on the threads, so all of
// them run once more, in order.
std::vector<std::unique_ptr<Package>> Loader::LoadPackages(
    const std::vector<PackageSource>& sources) {
  std::vector<std::unique_ptr<Package>> packages(sources.size());
  std::vector<LoadedFile*> large(sources.size());
  std::vector<char> had_small_budget(sources.size());
  std::mutex one_at_a_time;
  bool has_runaway = spent_packages_ > 0;
  ParallelFor(sources.size(), [&](size_t i) {
    LoadedFile& file = Read(sources[i].file);
    file.is_rerun = !sources[i].filled.empty();
    bool is_spent = file.source->text().size() > caps::kFewStarlarkBytes / sizeof(starlark::Node);
    if (!is_spent) packages[i] = RunPackage(sources[i], file, true, is_spent);
    if (!is_spent) return;
    large[i] = &file;
    const std::lock_guard lock(one_at_a_time);
    had_small_budget[i] = static_cast<char>(has_runaway && packages[i] != nullptr);
    if (!has_runaway) packages[i] = RunPackage(sources[i], file, false, has_runaway);
  });
  for (size_t i = 0; has_runaway && i < sources.size(); ++i) {
    if (large[i] != nullptr && (had_small_budget[i] == 0 || spent_packages_ < caps::kRunawayFiles))
      packages[i] = RunPackageAlone(sources[i], *large[i]);
  }
  return packages;
}

std::unique_ptr<Package> Loader::LoadPackage(const PackageSource& source,
                                             std::optional<std::string> text) {
  return RunPackageAlone(source, Read(source.file, std::move(text)));
}

std::unique_ptr<Package> Loader::RunPackageAlone(const PackageSource& source, LoadedFile& file) {
  bool is_spent = false;
  std::unique_ptr<Package> package =
      RunPackage(source, file, spent_packages_ >= caps::kRunawayFiles, is_spent);
  if (is_spent) ++spent_packages_;
  return package;
}

std::unique_ptr<Package> Loader::RunPackage(const PackageSource& source, LoadedFile& file,
                                            bool is_restricted, bool& is_spent) {
  auto package =
      std::make_unique<Package>(Package{source.repository, source.package, file.source.get()});
  // What an earlier run found will be found again.
  std::erase_if(file.faults,
                [](const LoadFault& fault) { return fault.kind != LoadFault::Kind::kUnreadable; });
  file.sites.clear();
  Heap heap;
  if (is_restricted) heap.Restrict();
  if (options_.tries_placeholders) heap.filled = source.filled;
  package->filled = source.filled;
  // Only a file that is meant for another repository has reason to write "@//".
  package->is_in_download =
      !source.lies_among_sources ||
      (IsVendored(source.file.path) && absl::StrContains(file.source->text(), "\"@//"));
  const Program program = Parse(file, Dialect::kBuild, heap);
  package->is_complete = file.faults.empty() && !file.is_template;
  starlark::Module module{&program, package->repository, package->name};
  PackageBuilder builder(*package, {&repositories_.aliases(), package->repository, package->name},
                         heap, [this](string_view literal) { return Locate(literal); });
  FileEnvironment environment(*this, file, module, heap);
  environment.builder = &builder;
  if (!source.filled.empty()) environment.rerun = &source.filled_in;
  if (source.lies_among_sources) {
    environment.tree = &tree_;
    environment.folder = ParentPath(source.file.path);
  }
  const bool is_whole = package->is_complete;
  if (source.lies_among_sources) package->folder = environment.folder;
  if (!environment.Run() || !is_whole) {
    package->is_complete = false;
    package->has_unknown_targets = true;
  }
  builder.Finish();
  for (LoadFault& fault : file.faults) fault.is_unused_file |= source.is_unclaimed;
  is_spent = heap.is_spent();
  return package;
}

void Loader::ShrinkBudgetsIfFull() {
  size_t bytes = extension_bytes_;
  for (Extension* extension : running_) bytes += extension->heap.arena().bytes();
  if (bytes <= caps::kExtensionBytes && spent_extensions_ < caps::kRunawayFiles) return;
  for (Extension* extension : running_) extension->heap.Restrict();
}

const Loader::Extension& Loader::Import(const std::string& label, Span at) {
  const std::lock_guard lock(extensions_mutex_);
  if (!running_.empty()) running_.back()->pending_load = at;
  if (const auto known = extensions_.find(label); known != extensions_.end()) {
    if (Contains(running_, known->second.get())) ReportCycle(*known->second);
    return *known->second;
  }
  if (running_.size() == caps::kChain)
    starlark::FailAtCap(absl::StrCat("loads are nested ", MoreThan(caps::kChain), " deep"));
  Extension& extension = *(extensions_[label] = std::make_unique<Extension>());
  extension.label = label;
  extension.found = repositories_.FindFile(SplitLabel(label));
  if (extension.found.is_readable()) {
    Run(extension, Read(extension.found));
  } else if (std::optional<std::string> text = StandInFor(SplitLabel(label))) {
    extension.found = {RepositoryFile::Kind::kTemplate, label};
    Run(extension, Read(extension.found, std::move(text)));
  }
  return extension;
}

void Loader::Run(Extension& extension, LoadedFile& file) {
  extension_paths_.insert(extension.found.path);
  extension.file = &file;
  extension.program = Parse(file, Dialect::kExtension, extension.heap);
  if (!file.faults.empty()) {
    for (LoadFault& fault : file.faults) fault.is_unused_file = is_loading_unused_;
    extension_bytes_ += extension.heap.arena().bytes();
    return;
  }
  const LabelParts label = SplitLabel(extension.label);
  extension.module = {&extension.program, label.repository, label.package};
  running_.push_back(&extension);
  ShrinkBudgetsIfFull();
  FileEnvironment(*this, file, extension.module, extension.heap).Run();
  running_.pop_back();
  extension_bytes_ += extension.heap.arena().bytes();
  if (extension.heap.is_spent()) ++spent_extensions_;
  ShrinkBudgetsIfFull();
  for (size_t slot = 0; slot < extension.program.globals.size(); ++slot) {
    extension.slots[extension.program.globals[slot].name] = static_cast<int>(slot);
  }
  extension.is_usable = !extension.is_in_cycle;
  for (LoadFault& fault : file.faults) fault.is_unused_file = is_loading_unused_;
}

void Loader::ReportCycle(const Extension& again) {
  std::vector<Extension*> cycle(std::ranges::find(running_, &again), running_.end());
  // Where the cycle was entered depends on which thread came first.
  std::rotate(cycle.begin(), std::ranges::min_element(cycle, {}, &Extension::label), cycle.end());
  LoadFault fault{{cycle[0]->pending_load, "these files load each other: ",
                   "move what they share into a file that loads neither"},
                  LoadFault::Kind::kLoadCycle};
  for (Extension* member : cycle) {
    member->is_in_cycle = true;
    absl::StrAppend(&fault.message, member->label, " -> ");
    if (member != cycle[0]) fault.notes.push_back({member->pending_load, "the cycle goes on here"});
  }
  absl::StrAppend(&fault.message, cycle[0]->label);
  cycle[0]->file->faults.push_back(std::move(fault));
}

void Loader::LoadUnusedExtension(const std::string& label, const std::string& path) {
  is_loading_unused_ = true;
  if (extension_paths_.contains(path)) return;
  if (Import(label, {}).file == nullptr) Read({RepositoryFile::Kind::kFile, path});
}

std::unique_ptr<Package> Loader::ReadUnreachedSelects(const absl::flat_hash_set<Span>& reached) {
  std::vector<Extension*> extensions;
  for (const auto& entry : extensions_) {
    if (entry.second->is_usable) extensions.push_back(entry.second.get());
  }
  std::ranges::sort(extensions, {}, &Extension::label);
  auto package = std::make_unique<Package>();
  for (Extension* extension : extensions) {
    Heap heap;
    if (spent_packages_ >= caps::kRunawayFiles) heap.Restrict();
    LoadedFile scratch;
    // A relative label belongs to whichever package would call the macro.
    const LabelContext context{&repositories_.aliases(), extension->module.repository, kNoPackage};
    PackageBuilder builder(*package, context, heap, nullptr);
    FileEnvironment environment(*this, scratch, extension->module, heap);
    environment.builder = &builder;
    for (const starlark::SelectSite& site : extension->program.sites) {
      if (reached.contains(site.call->at) || heap.is_spent()) continue;
      try {
        starlark::Evaluator(heap, environment).RunAlone(extension->module, site);
      } catch (const PastCap&) {
        continue;  // The site counts as not resolved.
      }
    }
    builder.Finish();
    if (heap.is_spent()) ++spent_packages_;
  }
  // No BUILD file is known to call the rules that these came upon.
  package->doubled_labels.clear();
  package->misplaced_selects.clear();
  package->odd_values.clear();
  package->substitutions.clear();
  return package;
}

}  // namespace tfconfig::bazel
