// The machine that tfconfig runs on. Files and the environment are reached only through this
// interface, so that tests can stand in for it. Paths are absolute.
#pragma once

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

// As the system spells them: {"Linux", "x86_64"}.
struct Machine {
  std::string system;
  std::string processor;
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

  // Follows links.
  virtual FileKind KindOf(const std::string& path) const = 0;

  // With links resolved as far as the path exists.
  virtual std::string RealPath(const std::string& path) const = 0;

  // The status is NotFound for a missing file. Its message is the cause, without the path.
  virtual absl::StatusOr<std::string> Read(const std::string& path) const = 0;

  // Sorted bytewise. Empty if the folder cannot be read.
  virtual std::vector<DirectoryEntry> List(const std::string& directory) const = 0;

  // Writes every file in full before it replaces any, and makes missing folders. A reader sees
  // each file either old or new. The message of a failure names the file.
  virtual absl::Status Replace(const std::vector<FileContent>& files) = 0;

  // Waits until no other process holds the lock on `directory`.
  virtual absl::StatusOr<std::unique_ptr<Lock>> LockDirectory(const std::string& directory) = 0;
};

std::unique_ptr<Host> MakeSystemHost();

}  // namespace tfconfig
