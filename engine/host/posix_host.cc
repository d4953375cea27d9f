// Linux, macOS and the BSDs.
#ifndef _WIN32

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <system_error>
#include <utility>

#include "engine/host/system_host.h"

extern char** environ;  // NOLINT(readability-redundant-declaration): macOS does not declare it.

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

absl::Status LastError() {
  const int code = errno;
  const std::string cause = std::generic_category().message(code);
  return code == ENOENT || code == ENOTDIR ? absl::NotFoundError(cause) : absl::UnknownError(cause);
}

class Descriptor : public Lock {
 public:
  Descriptor(const std::string& path, int flags)
      : number_(open(path.c_str(), flags | O_CLOEXEC, 0666)) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() override {
    if (is_open()) close(number_);
  }

  bool is_open() const { return number_ >= 0; }
  int number() const { return number_; }

 private:
  int number_;
};

class PosixHost : public SystemHost {
 public:
  using SystemHost::SystemHost;

  Machine Describe() const override {
    utsname names{};
    uname(&names);
    return {names.sysname, names.machine};
  }

  std::optional<std::string> Environment(const std::string& name) const override {
    const char* value = std::getenv(name.c_str());
    return value == nullptr ? std::nullopt : std::optional<std::string>(value);
  }

  std::vector<std::string> EnvironmentNames() const override {
    std::vector<std::string> names;
    for (char** entry = environ; *entry != nullptr; ++entry) {
      names.emplace_back(*entry, std::strcspn(*entry, "="));
    }
    std::ranges::sort(names);
    return names;
  }

  bool IsProgram(const std::string& path) const override {
    return KindOf(path) == FileKind::kFile && access(path.c_str(), X_OK) == 0;
  }

  std::string CurrentDirectory() const override {
    std::error_code ignored;
    return fs::current_path(ignored).generic_string();
  }

  FileKind KindOf(const std::string& path) const override {
    std::error_code ignored;
    return KindOfStatus(fs::status(path, ignored));
  }

  std::optional<std::string> LinkTarget(const std::string& path) const override {
    std::error_code error;
    const fs::path target = fs::read_symlink(path, error);
    return error ? std::nullopt : std::optional(target.generic_string());
  }

  std::string RealPath(const std::string& path) const override {
    std::error_code error;
    const fs::path real = fs::weakly_canonical(path, error);
    return error ? path : real.generic_string();
  }

  absl::StatusOr<std::vector<DirectoryEntry>> List(const std::string& directory) const override {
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
    if (error && error != std::errc::no_such_file_or_directory &&
        error != std::errc::not_a_directory)
      return absl::UnknownError(error.message());
    std::ranges::sort(entries, {}, &DirectoryEntry::name);
    return entries;
  }

  std::string ReadStart(const std::string& path, size_t size) const override {
    std::error_code ignored;
    if (!fs::is_regular_file(path, ignored)) return "";  // Opening a pipe would wait.
    std::string text(size, '\0');
    std::ifstream file(path, std::ios::binary);
    text.resize(file.read(text.data(), static_cast<std::streamsize>(size)).gcount());
    return text;
  }

  absl::Status Link(const std::string& target, const std::string& path) override {
    std::error_code error;
    fs::remove(DraftPath(path), error);
    fs::create_symlink(target, DraftPath(path), error);
    if (!error) fs::rename(DraftPath(path), path, error);
    if (error) Delete(DraftPath(path)).IgnoreError();
    return StatusOf(error);
  }

  absl::Status Delete(const std::string& path) override {
    std::error_code error;
    fs::remove(path, error);
    return StatusOf(error);
  }

  absl::StatusOr<std::unique_ptr<Lock>> LockDirectory(const std::string& directory) override {
    auto folder = std::make_unique<Descriptor>(directory, O_RDONLY | O_DIRECTORY);
    if (!folder->is_open()) return LastError();
    if (flock(folder->number(), LOCK_EX | LOCK_NB) != 0) {
      if (errno != EWOULDBLOCK) return LastError();
      AnnounceWait(directory);
      if (flock(folder->number(), LOCK_EX) != 0) return LastError();
    }
    return std::unique_ptr<Lock>(std::move(folder));
  }

 private:
  absl::StatusOr<std::string> ReadUpTo(const std::string& path, int64_t most) const override {
    const Descriptor file(path, O_RDONLY | O_NONBLOCK);  // Opening a pipe must not wait.
    struct stat status {};
    if (!file.is_open() || fstat(file.number(), &status) != 0) return LastError();
    if (S_ISDIR(status.st_mode)) return absl::UnknownError("it is a folder");
    if (!S_ISREG(status.st_mode)) return absl::UnknownError("it is not a regular file");
    if (status.st_size > most) return TooLarge(most);
    std::string text(status.st_size, '\0');
    size_t size = 0;
    while (size < text.size()) {
      const ssize_t count = read(file.number(), &text[size], text.size() - size);
      if (count < 0) return LastError();
      if (count == 0) break;
      size += count;
    }
    text.resize(size);
    return text;
  }

  absl::Status WriteNew(const std::string& path, string_view text,
                        const std::string& model) const override {
    const Descriptor file(path, O_WRONLY | O_CREAT | O_EXCL);
    if (!file.is_open()) return LastError();
    struct stat old {};
    if (stat(model.c_str(), &old) == 0) fchmod(file.number(), old.st_mode & ALLPERMS);
    while (!text.empty()) {
      const ssize_t written = write(file.number(), text.data(), text.size());
      if (written < 0) return LastError();
      text.remove_prefix(written);
    }
    return fsync(file.number()) == 0 ? absl::OkStatus() : LastError();
  }

  absl::Status MakeFolders(const std::string& path) const override {
    std::error_code error;
    fs::create_directories(path, error);
    return StatusOf(error);
  }

  absl::Status Rename(const std::string& from, const std::string& to) const override {
    std::error_code error;
    fs::rename(from, to, error);
    return StatusOf(error);
  }
};

}  // namespace

std::unique_ptr<Host> MakeSystemHost(WaitNotice on_wait) {
  return std::make_unique<PosixHost>(std::move(on_wait));
}

}  // namespace tfconfig

#endif
