#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <system_error>

#include "absl/strings/str_cat.h"
#include "engine/base/path.h"
#include "engine/host/child.h"
#include "engine/host/host.h"

namespace tfconfig {
namespace {

namespace fs = std::filesystem;

constexpr off_t kMaxFileBytes = 256 << 20;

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

FileKind KindOfStatus(const fs::file_status& status) {
  if (fs::is_directory(status)) return FileKind::kDirectory;
  return fs::exists(status) ? FileKind::kFile : FileKind::kMissing;
}

// The name is fixed, so the next run reuses what a killed one left. Writers hold the lock.
std::string DraftPath(const std::string& path) {
  return JoinPath(ParentPath(path), absl::StrCat(".", BaseName(path), ".tfconfig-new"));
}

absl::Status WriteDraft(const std::string& path, string_view text) {
  std::error_code error;
  fs::create_directories(ParentPath(path), error);
  if (error) return absl::UnknownError(error.message());
  const std::string draft = DraftPath(path);
  unlink(draft.c_str());
  const Descriptor file(draft, O_WRONLY | O_CREAT | O_EXCL);
  if (!file.is_open()) return LastError();
  struct stat old {};
  if (stat(path.c_str(), &old) == 0) fchmod(file.number(), old.st_mode & ALLPERMS);
  while (!text.empty()) {
    const ssize_t written = write(file.number(), text.data(), text.size());
    if (written < 0) return LastError();
    text.remove_prefix(written);
  }
  return fsync(file.number()) == 0 ? absl::OkStatus() : LastError();
}

class PosixHost : public Host {
 public:
  Machine Describe() const override {
    utsname names{};
    uname(&names);
    return {names.sysname, names.machine};
  }

  std::string CurrentDirectory() const override {
    std::error_code ignored;
    return fs::current_path(ignored);
  }

  std::optional<std::string> Environment(const std::string& name) const override {
    const char* value = std::getenv(name.c_str());
    return value == nullptr ? std::nullopt : std::optional<std::string>(value);
  }

  FileKind KindOf(const std::string& path) const override {
    std::error_code ignored;
    return KindOfStatus(fs::status(path, ignored));
  }

  bool IsProgram(const std::string& path) const override {
    return KindOf(path) == FileKind::kFile && access(path.c_str(), X_OK) == 0;
  }

  std::string RealPath(const std::string& path) const override {
    std::error_code error;
    const fs::path real = fs::weakly_canonical(path, error);
    return error ? path : real.string();
  }

  absl::StatusOr<std::string> Read(const std::string& path) const override {
    const Descriptor file(path, O_RDONLY | O_NONBLOCK);  // Opening a pipe must not wait.
    struct stat status {};
    if (!file.is_open() || fstat(file.number(), &status) != 0) return LastError();
    if (S_ISDIR(status.st_mode)) return absl::UnknownError("it is a folder");
    if (!S_ISREG(status.st_mode)) return absl::UnknownError("it is not a regular file");
    if (status.st_size > kMaxFileBytes) return absl::UnknownError("it is larger than 256 MiB");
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

  std::vector<DirectoryEntry> List(const std::string& directory) const override {
    std::vector<DirectoryEntry> entries;
    std::error_code error;
    for (fs::directory_iterator entry(directory, error), end; !error && entry != end;
         entry.increment(error)) {
      std::error_code ignored;
      entries.push_back({entry->path().filename(), KindOfStatus(entry->status(ignored)),
                         entry->is_symlink(ignored)});
    }
    std::ranges::sort(entries, {}, &DirectoryEntry::name);
    return entries;
  }

  absl::Status Replace(const std::vector<FileContent>& files) override {
    const auto give_up = [&](const std::string& path, const absl::Status& cause) {
      for (const FileContent& file : files) unlink(DraftPath(RealPath(file.path)).c_str());
      return absl::UnknownError(absl::StrCat("cannot write ", path, ": ", cause.message()));
    };
    for (const FileContent& file : files) {
      const absl::Status status = WriteDraft(RealPath(file.path), file.text);
      if (!status.ok()) return give_up(file.path, status);
    }
    for (const FileContent& file : files) {
      const std::string path = RealPath(file.path);
      if (rename(DraftPath(path).c_str(), path.c_str()) != 0) {
        return give_up(file.path, LastError());
      }
    }
    return absl::OkStatus();
  }

  absl::Status Link(const std::string& target, const std::string& path) override {
    const std::string draft = DraftPath(path);
    unlink(draft.c_str());
    if (symlink(target.c_str(), draft.c_str()) != 0) return LastError();
    if (rename(draft.c_str(), path.c_str()) == 0) return absl::OkStatus();
    absl::Status cause = LastError();
    unlink(draft.c_str());
    return cause;
  }

  absl::Status Delete(const std::string& path) override {
    return unlink(path.c_str()) == 0 || errno == ENOENT ? absl::OkStatus() : LastError();
  }

  absl::StatusOr<ProgramOutput> Run(const Invocation& invocation) const override {
    return RunChild(invocation);
  }

  absl::StatusOr<std::unique_ptr<Lock>> LockDirectory(const std::string& directory) override {
    auto folder = std::make_unique<Descriptor>(directory, O_RDONLY | O_DIRECTORY);
    if (!folder->is_open() || flock(folder->number(), LOCK_EX) != 0) return LastError();
    return std::unique_ptr<Lock>(std::move(folder));
  }
};

}  // namespace

std::unique_ptr<Host> MakeSystemHost() { return std::make_unique<PosixHost>(); }

}  // namespace tfconfig
