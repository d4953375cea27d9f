#include "engine/builds/bazel/repositories.h"

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "engine/base/caps.h"
#include "engine/base/embedded.h"
#include "engine/base/path.h"
#include "engine/host/spelling.h"
#include "engine/syntax/starlark/parser.h"

namespace tfconfig::bazel {

std::optional<std::string> StandInFor(const LabelParts& file) {
  const std::string path = Below(Below(file.repository, file.package), file.name);
  const auto text = ReadEmbedded(absl::StrCat("features/repositories/", path, ".tpl"));
  return text && !file.repository.empty() ? std::optional(std::string(*text)) : std::nullopt;
}

std::optional<string_view> OwnNameIn(const starlark::Program& program) {
  for (const starlark::Node* call : program.statements) {
    const starlark::Node* name = starlark::WrittenName(*call);
    if (name != nullptr && ((*call)[0].text == "module" || (*call)[0].text == "workspace"))
      return name->text;
  }
  return std::nullopt;
}

bool MayBeDefaultRepository(string_view name) {
  constexpr string_view kStarts[] = {
      "android",       "bazel_features", "bazel_skylib", "bazel_tools", "com_google_protobuf",
      "host_platform", "local_",         "platforms",    "remote",      "rules_"};
  return std::ranges::any_of(kStarts,
                             [&](string_view start) { return absl::StartsWith(name, start); });
}

bool Repositories::IsUndeclared(string_view name) const {
  // A file that declares none only marks the top of the workspace. A name with + or ~ is a
  // canonical one, which needs no declaration.
  return !name.empty() && !module_names.empty() && !has_other_names &&
         !module_names.contains(name) && name != "bazel_tools" && name != "local_config_platform" &&
         name.find_first_of("+~") == string_view::npos &&
         !(has_default_names && MayBeDefaultRepository(name));
}

Repositories::Repositories(const Host& host, std::string root)
    : host_(host), root_(std::move(root)), all_({{"", {.folder = ""}}}) {}

void Repositories::Declare(const std::string& name, Repository repository) {
  if (repository.folder) {
    const std::string folder = JoinPath(root_, *repository.folder);
    repository.folder = JoinPath("", RelativePath(folder, root_));
    if (host_.KindOf(folder) != FileKind::kDirectory) repository.folder.reset();
  }
  all_.try_emplace(name, std::move(repository));
}

void Repositories::DeclareByOwnName(const std::string& folder, const std::string& file_name) {
  const SourceFile file(file_name, host_.Read(Below(root_, Below(folder, file_name))).value_or(""));
  Arena arena;
  if (const auto name = OwnNameIn(Parse(file, starlark::Dialect::kBuild, arena)))
    Declare(std::string(*name), {.folder = folder, .is_a_guess = true});
}

void Repositories::SetFetched(std::map<std::string, std::string> folders) {
  fetched_ = std::move(folders);
  for (auto& entry : fetched_) entry.second = RelativePath(entry.second, root_);
}

bool Repositories::IsFetched(string_view path) const {
  return std::ranges::any_of(fetched_, [&](const auto& entry) {
    return absl::StartsWith(path, entry.second) && path.substr(entry.second.size(), 1) == "/";
  });
}

void Repositories::Alias(const std::string& other_name, const std::string& name) {
  if (other_name != name) aliases_.try_emplace(other_name, name);
}

bool Repositories::IsFile(const std::string& path) const {
  return host_.KindOf(JoinPath(root_, path)) == FileKind::kFile &&
         !OtherSpellingOnDisk(host_, root_, path);
}

// In a folder that cannot be read, or an empty one: git leaves none but that of a submodule which
// is not checked out.
bool Repositories::MayBeHidden(const std::string& path) const {
  std::string folder = root_;
  for (const string_view part : absl::StrSplit(path, '/')) {
    std::string deeper = JoinPath(folder, part);
    if (host_.KindOf(deeper) != FileKind::kDirectory) break;
    folder = std::move(deeper);
  }
  const absl::StatusOr<std::vector<DirectoryEntry>> entries = host_.List(folder);
  return !entries.ok() || (entries->empty() && IsFile(".gitmodules"));
}

// It may be older than the workspace, so it is a guess. A stand-in is the same on every machine.
RepositoryFile Repositories::FindFetched(const LabelParts& label) const {
  const auto folder = fetched_.find(std::string(label.repository));
  if (folder == fetched_.end() ||
      StandInFor({label.repository, label.package, absl::StripSuffix(label.name, ".bazel")}))
    return {};
  const std::string path = Below(folder->second, Below(label.package, label.name));
  return IsFile(path) ? RepositoryFile{RepositoryFile::Kind::kTemplate, path} : RepositoryFile();
}

RepositoryFile Repositories::FindFile(const LabelParts& label) const {
  const auto found = all_.find(std::string(label.repository));
  if (label.package.size() + label.name.size() > caps::kPathBytes) return {};
  if (found == all_.end()) return FindFetched(label);
  const Repository& repository = found->second;
  if (repository.folder) {
    const std::string path = Below(*repository.folder, Below(label.package, label.name));
    if (repository.is_a_guess)
      return {IsFile(path) ? RepositoryFile::Kind::kTemplate : RepositoryFile::Kind::kUnknown,
              path};
    if (IsFile(path)) return {RepositoryFile::Kind::kFile, path};
    return {MayBeHidden(path) ? RepositoryFile::Kind::kUnknown : RepositoryFile::Kind::kMissing,
            path};
  }
  return repository.rule_folder ? FindTemplate(*repository.rule_folder, label) : FindFetched(label);
}

RepositoryFile Repositories::FindBuildFile(string_view repository, string_view package) const {
  const auto found = all_.find(std::string(repository));
  if (found != all_.end() && !found->second.build_file.empty()) {
    if (!package.empty() && !found->second.folder && found->second.rule_folder) return {};
    const RepositoryFile file = FindFile(SplitLabel(found->second.build_file));
    if (package.empty()) return file.kind == RepositoryFile::Kind::kFile ? file : RepositoryFile();
  }
  const RepositoryFile preferred = FindFile({repository, package, "BUILD.bazel"});
  return preferred.is_readable() ? preferred : FindFile({repository, package, "BUILD"});
}

// A rule that writes a repository cannot be run. By custom, PACKAGE/FILE comes from FILE.tpl in a
// folder PACKAGE beside the rule, or in the one of that name that the rule lies in.
RepositoryFile Repositories::FindTemplate(const std::string& rule_folder,
                                          const LabelParts& label) const {
  const std::string name = absl::StrCat(label.name, ".tpl");
  std::vector<std::string> candidates;
  for (std::string folder = rule_folder; !folder.empty(); folder = ParentPath(folder)) {
    if (label.package.empty() && label.name == "BUILD") {
      candidates.push_back(Below(folder, absl::StrCat(label.repository, ".BUILD")));
    } else if (absl::StrContains(absl::StrCat("/", folder, "/"),
                                 absl::StrCat("/", label.package, "/"))) {
      candidates.push_back(Below(folder, name));
    }
  }
  // One folder may hold the rules of several repositories, so its name has to fit.
  if (!label.package.empty() || absl::EndsWith(label.repository, BaseName(rule_folder))) {
    candidates.push_back(Below(rule_folder, Below(label.package, name)));
  }
  for (const std::string& path : candidates) {
    if (IsFile(path)) return {RepositoryFile::Kind::kTemplate, path};
  }
  return {};
}

}  // namespace tfconfig::bazel
