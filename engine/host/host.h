// The machine that tfconfig runs on. Files, the environment and child processes are reached only
// through this interface, so that tests can stand in for it. Paths are absolute.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/base/text.h"

namespace tfconfig {

enum class FileKind { kMissing, kFile, kDirectory };

struct DirectoryEntry {
  std::string name;
  FileKind kind = FileKind::kMissing;  // Of the target, for a link.
  bool is_link = false;
};

struct FileContent {
  std::string path;
  std::string text;
};

// As the system names them: {"Linux", "x86_64"}.
struct Machine {
  std::string system;
  std::string processor;

  bool IsWindows() const { return system == "Windows"; }
  bool IsMacos() const { return system == "Darwin"; }
  bool IgnoresCase() const { return IsWindows() || IsMacos(); }  // In the names of files.
};

// A child process to run. It gets no shell, and nothing on its standard input.
struct Invocation {
  std::vector<std::string> arguments;  // The first is the program's path.
  std::string directory;               // Empty for the current one.
  std::chrono::milliseconds time_limit = std::chrono::seconds(20);
};

struct ProgramOutput {
  int exit_code = 0;
  std::string out;
  std::string err;
};

// Held until destroyed.
class Lock {
 public:
  virtual ~Lock() = default;
};

class Host {
 public:
  virtual ~Host() = default;

  virtual Machine Describe() const = 0;
  virtual std::string CurrentDirectory() const = 0;
  virtual std::optional<std::string> Environment(const std::string& name) const = 0;
  virtual std::vector<std::string> EnvironmentNames() const = 0;  // Sorted.

  // Follows links.
  virtual FileKind KindOf(const std::string& path) const = 0;

  // Whether it is a file that can be run.
  virtual bool IsProgram(const std::string& path) const = 0;

  // What a symbolic link holds, or on Windows where a link or a junction leads. Empty for all else.
  virtual std::optional<std::string> LinkTarget(const std::string& path) const = 0;

  // With links resolved as far as the path exists, and on Windows in the letter case of the disk.
  virtual std::string RealPath(const std::string& path) const = 0;

  // The status is NotFound for a missing file. Its message is the cause, without the path.
  virtual absl::StatusOr<std::string> Read(const std::string& path) const = 0;

  // At most `size` bytes. Empty if the file cannot be read.
  virtual std::string ReadStart(const std::string& path, size_t size) const {
    return Read(path).value_or("").substr(0, size);
  }

  // Sorted bytewise. Empty if there is no such folder. The message of a failure is its cause.
  virtual absl::StatusOr<std::vector<DirectoryEntry>> List(const std::string& directory) const = 0;

  // For a search that passes over what it cannot read.
  std::vector<DirectoryEntry> ListReadable(const std::string& directory) const {
    return List(directory).value_or(std::vector<DirectoryEntry>());
  }

  // Writes every file in full before it replaces any, and makes missing folders. A reader sees
  // each file either old or new. The message of a failure names the file, and its status is
  // Unavailable if another program has that open.
  virtual absl::Status Replace(const std::vector<FileContent>& files) = 0;

  // Puts a symbolic link to `target` at `path`, in place of any file or link there. Not on Windows.
  virtual absl::Status Link(const std::string& target, const std::string& path) = 0;

  // Removes a file or a link. It is no failure if there is none.
  virtual absl::Status Delete(const std::string& path) = 0;

  // Fails if the program cannot start, is killed, or times out. The message is the
  // cause, without the program's name.
  virtual absl::StatusOr<ProgramOutput> Run(const Invocation& invocation) const = 0;

  // Waits until no other process holds the lock on `directory`.
  virtual absl::StatusOr<std::unique_ptr<Lock>> LockDirectory(const std::string& directory) = 0;
};

// Called with the folder when LockDirectory is about to wait.
using WaitNotice = std::function<void(const std::string&)>;

std::unique_ptr<Host> MakeSystemHost(WaitNotice on_wait = {});

}  // namespace tfconfig
