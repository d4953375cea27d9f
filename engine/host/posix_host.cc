// Linux, macOS and the BSDs.
#ifndef _WIN32

#include <fcntl.h>
#include <fnmatch.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <system_error>
#include <utility>

#include "engine/host/programs.h"
#include "engine/host/system_host.h"
#include "engine/host/terminal.h"

extern char** environ;  // NOLINT(readability-redundant-declaration): macOS does not declare it.

namespace tfconfig {
namespace {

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
};

}  // namespace

bool MatchesWildcards(const std::string& pattern, const std::string& name) {
  return fnmatch(pattern.c_str(), name.c_str(), FNM_PERIOD) == 0;
}

bool IsTerminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

std::unique_ptr<Host> MakeSystemHost(WaitNotice on_wait) {
  return std::make_unique<PosixHost>(std::move(on_wait));
}

}  // namespace tfconfig

#endif
