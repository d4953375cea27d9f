#include "engine/host/system_host.h"

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "absl/strings/str_cat.h"
#include "engine/base/caps.h"
#include "engine/base/path.h"

namespace tfconfig {
namespace {

namespace fs = std::filesystem;

absl::Status StatusOf(const std::error_code& error) {
  return error ? absl::UnknownError(error.message()) : absl::OkStatus();
}

FileKind KindOfStatus(const fs::file_status& status) {
  if (fs::is_directory(status)) return FileKind::kDirectory;
  return fs::exists(status) ? FileKind::kFile : FileKind::kMissing;
}

void RemoveDraft(const std::string& path) {
  std::error_code ignored;
  fs::remove(DraftPath(path), ignored);
}

}  // namespace

std::string SystemHost::CurrentDirectory() const {
  std::error_code ignored;
  return fs::current_path(ignored).generic_string();
}

FileKind SystemHost::KindOf(const std::string& path) const {
  std::error_code ignored;
  return KindOfStatus(fs::status(path, ignored));
}

std::optional<std::string> SystemHost::LinkTarget(const std::string& path) const {
  std::error_code error;
  const fs::path target = fs::read_symlink(path, error);
  return error ? std::nullopt : std::optional(target.generic_string());
}

std::string SystemHost::RealPath(const std::string& path) const {
  std::error_code error;
  const fs::path real = fs::weakly_canonical(path, error);
  return error ? path : real.generic_string();
}

absl::StatusOr<std::vector<DirectoryEntry>> SystemHost::List(const std::string& directory) const {
  std::vector<DirectoryEntry> entries;
  std::error_code error;
  for (fs::directory_iterator entry(directory, error), end; !error && entry != end;
       entry.increment(error)) {
    std::error_code fault;
    // In a folder that may be listed but not entered, nothing tells a file from a folder.
    if (entries.empty() && !fs::exists(fs::symlink_status(entry->path(), fault)) &&
        fault == std::errc::permission_denied) {
      return absl::UnknownError(fault.message());
    }
    // These three take the listing's word for it, where status() would ask again for each entry.
    const FileKind kind = entry->is_regular_file(fault)
                              ? FileKind::kFile
                              : (entry->is_directory(fault) ? FileKind::kDirectory
                                                            : KindOfStatus(entry->status(fault)));
    entries.push_back({entry->path().filename().string(), kind, entry->is_symlink(fault)});
  }
  if (error && error != std::errc::no_such_file_or_directory && error != std::errc::not_a_directory)
    return absl::UnknownError(error.message());
  std::ranges::sort(entries, {}, &DirectoryEntry::name);
  return entries;
}

absl::StatusOr<std::string> SystemHost::Read(const std::string& path) const {
  absl::StatusOr<std::string> text = ReadUpTo(path, caps::kGeneratedBytes);
  const bool is_too_large =
      text.ok() ? std::ssize(*text) > SizeCapOf(*text) : absl::IsResourceExhausted(text.status());
  if (is_too_large) return TooLarge(caps::kFileBytes);
  return text;
}

std::string SystemHost::ReadStart(const std::string& path, size_t size) const {
  std::error_code ignored;
  if (!fs::is_regular_file(path, ignored)) return "";  // Opening a pipe would wait.
  std::string text(size, '\0');
  std::ifstream file(path, std::ios::binary);
  text.resize(file.read(text.data(), static_cast<std::streamsize>(size)).gcount());
  return text;
}

absl::Status SystemHost::Replace(const std::vector<FileContent>& files) {
  std::vector<std::string> paths =
      Mapped(files, [&](const FileContent& file) { return RealPath(file.path); });
  const auto give_up = [&](size_t failed, const absl::Status& cause) {
    std::ranges::for_each(paths, RemoveDraft);
    return absl::UnknownError(
        absl::StrCat("cannot write ", files[failed].path, ": ", cause.message()));
  };
  std::error_code error;
  for (size_t i = 0; i < files.size(); ++i) {
    fs::create_directories(ParentPath(paths[i]), error);
    RemoveDraft(paths[i]);
    const absl::Status status =
        error ? StatusOf(error) : WriteNew(DraftPath(paths[i]), files[i].text, paths[i]);
    if (!status.ok()) return give_up(i, status);
  }
  for (size_t i = 0; i < files.size(); ++i) {
    fs::rename(DraftPath(paths[i]), paths[i], error);
    if (error) return give_up(i, StatusOf(error));
  }
  return absl::OkStatus();
}

absl::Status SystemHost::Link(const std::string& target, const std::string& path) {
  RemoveDraft(path);
  std::error_code error;
  fs::create_symlink(target, DraftPath(path), error);
  if (!error) fs::rename(DraftPath(path), path, error);
  if (error) RemoveDraft(path);
  return StatusOf(error);
}

absl::Status SystemHost::Delete(const std::string& path) {
  std::error_code error;
  fs::remove(path, error);
  return StatusOf(error);
}

}  // namespace tfconfig
