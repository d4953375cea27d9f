// The real machine: what the standard library can do everywhere. The rest is in posix_*.cc and
// windows_*.cc.
#pragma once

#include "engine/host/file_rules.h"
#include "engine/host/host.h"

namespace tfconfig {

class SystemHost : public Host {
 public:
  explicit SystemHost(WaitNotice on_wait) : on_wait_(std::move(on_wait)) {}

  std::string CurrentDirectory() const override;
  FileKind KindOf(const std::string& path) const override;
  std::optional<std::string> LinkTarget(const std::string& path) const override;
  std::string RealPath(const std::string& path) const override;
  absl::StatusOr<std::vector<DirectoryEntry>> List(const std::string& directory) const override;
  absl::StatusOr<std::string> Read(const std::string& path) const override;
  std::string ReadStart(const std::string& path, size_t size) const override;
  absl::Status Replace(const std::vector<FileContent>& files) override;
  absl::Status Link(const std::string& target, const std::string& path) override;
  absl::Status Delete(const std::string& path) override;
  absl::StatusOr<ProgramOutput> Run(const Invocation& invocation) const override;

 protected:
  void AnnounceWait(const std::string& directory) const {
    if (on_wait_) on_wait_(directory);
  }

 private:
  // Fails with TooLarge, before it reads anything, for a file that has more bytes than `most`.
  virtual absl::StatusOr<std::string> ReadUpTo(const std::string& path, int64_t most) const = 0;

  // Makes a file with the permissions of `model`, if that exists, and waits until it is on disk.
  virtual absl::Status WriteNew(const std::string& path, string_view text,
                                const std::string& model) const = 0;

  WaitNotice on_wait_;
};

}  // namespace tfconfig
