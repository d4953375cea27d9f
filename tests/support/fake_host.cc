#include "tests/support/fake_host.h"

#include "absl/strings/strip.h"
#include "engine/base/path.h"

namespace tfconfig {

FakeHost::FakeHost(const Files& files) {
  for (const auto& [path, text] : files) Put(path, text);
}

void FakeHost::Put(const std::string& path, std::string text) {
  files_[JoinPath(kWorkspace, path)] = std::move(text);
}

void FakeHost::PutProgram(const std::string& path, Program program) {
  Put(path, "");
  programs_[JoinPath(kWorkspace, path)] = std::move(program);
}

void FakeHost::PutProgram(const std::string& path, const std::string& output) {
  PutProgram(path, [output](const Invocation&) { return ProgramOutput{0, output}; });
}

void FakeHost::Remove(const std::string& path) {
  files_.erase(JoinPath(kWorkspace, path));
  programs_.erase(JoinPath(kWorkspace, path));
}

std::string FakeHost::Get(const std::string& path) const {
  return Read(JoinPath(kWorkspace, path)).value_or("");
}

std::optional<std::string> FakeHost::Environment(const std::string& name) const {
  const auto found = environment.find(name);
  return found == environment.end() ? std::nullopt : std::optional(found->second);
}

std::vector<std::string> FakeHost::EnvironmentNames() const {
  std::vector<std::string> names;
  names.reserve(environment.size());
  for (const auto& [name, value] : environment) names.push_back(name);
  return names;
}

std::optional<std::string> FakeHost::LinkTarget(const std::string& path) const {
  return links.contains(path) ? std::optional(links.at(path)) : std::nullopt;
}

FileKind FakeHost::KindOf(const std::string& path) const {
  if (files_.contains(path)) return FileKind::kFile;
  return path == kWorkspace || !ListReadable(JoinPath(path, "")).empty() ? FileKind::kDirectory
                                                                         : FileKind::kMissing;
}

std::string FakeHost::RealPath(const std::string& path) const {
  return links.contains(path) ? JoinPath(ParentPath(path), links.at(path)) : path;
}

absl::StatusOr<std::string> FakeHost::Read(const std::string& path) const {
  if (files_.contains(path)) return files_.at(path);
  if (KindOf(path) == FileKind::kDirectory) return absl::UnknownError("it is a folder");
  return absl::NotFoundError("No such file or directory");
}

absl::StatusOr<std::vector<DirectoryEntry>> FakeHost::List(const std::string& directory) const {
  const std::string prefix = directory == "/" ? directory : directory + "/";
  std::map<std::string, FileKind> kinds;
  for (auto file = files_.lower_bound(prefix); file != files_.end(); ++file) {
    string_view rest = file->first;
    if (!absl::ConsumePrefix(&rest, prefix)) break;
    const size_t slash = rest.find('/');
    kinds[std::string(rest.substr(0, slash))] =
        slash == string_view::npos ? FileKind::kFile : FileKind::kDirectory;
  }
  std::vector<DirectoryEntry> entries;
  entries.reserve(kinds.size());
  for (const auto& [name, kind] : kinds) entries.push_back({name, kind});
  return entries;
}

absl::Status FakeHost::Replace(const std::vector<FileContent>& files) {
  for (const FileContent& file : files) {
    if (disk_is_full) return absl::UnknownError("cannot write " + file.path + ": disk full");
    files_[file.path] = file.text;
    written.push_back(RelativePath(file.path, kWorkspace));
  }
  return absl::OkStatus();
}

absl::Status FakeHost::Link(const std::string& target, const std::string& path) {
  links[path] = target;
  return absl::OkStatus();
}

absl::Status FakeHost::Delete(const std::string& path) {
  Remove(path);
  links.erase(path);
  return absl::OkStatus();
}

absl::StatusOr<ProgramOutput> FakeHost::Run(const Invocation& invocation) const {
  ran.push_back(invocation.arguments[0]);
  const auto program = programs_.find(invocation.arguments[0]);
  if (program == programs_.end()) return absl::NotFoundError("No such file or directory");
  return program->second(invocation);
}

absl::StatusOr<std::unique_ptr<Lock>> FakeHost::LockDirectory(const std::string& /*directory*/) {
  return std::make_unique<Lock>();
}

}  // namespace tfconfig
