// The real machine: what is the same on every system. The rest is in posix_*.cc and windows_*.cc.
#pragma once

#include "engine/host/file_rules.h"
#include "engine/host/host.h"

namespace tfconfig {

class SystemHost : public Host {
 public:
  explicit SystemHost(WaitNotice on_wait) : on_wait_(std::move(on_wait)) {}

  absl::StatusOr<std::string> Read(const std::string& path) const override;
  absl::Status Replace(const std::vector<FileContent>& files) override;
  absl::StatusOr<ProgramOutput> Run(const Invocation& invocation) const override;

 protected:
  void AnnounceWait(const std::string& directory) const {
    if (on_wait_) on_wait_(directory);
  }

 private:
  // Fails, with the cause, if a child is to be stopped.
  static absl::Status JudgeChild(const Invocation& invocation, int64_t printed_bytes, bool is_late);

  // Fails with TooLarge, before it reads anything, for a file that has more bytes than `most`.
  virtual absl::StatusOr<std::string> ReadUpTo(const std::string& path, int64_t most) const = 0;

  // Makes a file with the permissions of `model`, if that exists, and waits until it is on disk.
  virtual absl::Status WriteNew(const std::string& path, string_view text,
                                const std::string& model) const = 0;

  virtual absl::Status MakeFolders(const std::string& path) const = 0;

  // Fails if another program keeps the file from being replaced, as it can on Windows.
  virtual absl::Status AwaitReplaceable(const std::string& /*path*/) const {
    return absl::OkStatus();
  }

  // In one step, and in place of any file there.
  virtual absl::Status Rename(const std::string& from, const std::string& to) const = 0;

  WaitNotice on_wait_;
};

}  // namespace tfconfig
