// The real machine: what the standard library can do everywhere. The rest is in posix_*.cc and
// windows_*.cc.
#pragma once

#include "engine/host/host.h"

namespace tfconfig {

class SystemHost : public Host {
 public:
  static constexpr int64_t kMaxFileBytes = 16 << 20;
  static constexpr int64_t kMaxPrintedBytes = 256 << 20;  // git lists whole repositories.

  // The failure for what is larger than one of these limits.
  static absl::Status TooLarge(int64_t limit);

  std::string CurrentDirectory() const override;
  FileKind KindOf(const std::string& path) const override;
  std::optional<std::string> LinkTarget(const std::string& path) const override;
  std::string RealPath(const std::string& path) const override;
  std::vector<DirectoryEntry> List(const std::string& directory) const override;
  absl::Status Replace(const std::vector<FileContent>& files) override;
  absl::Status Link(const std::string& target, const std::string& path) override;
  absl::Status Delete(const std::string& path) override;
  absl::StatusOr<ProgramOutput> Run(const Invocation& invocation) const override;

 private:
  // Makes a file with the permissions of `model`, if that exists, and waits until it is on disk.
  virtual absl::Status WriteNew(const std::string& path, string_view text,
                                const std::string& model) const = 0;
};

}  // namespace tfconfig
