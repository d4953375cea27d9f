// A host that remembers what it was asked, and so can tell when loading again would differ. It
// compares contents, since two edits can share a time stamp, and sees a new file under a glob too.
#pragma once

#include <functional>
#include <vector>

#include "engine/host/host.h"

namespace tfconfig {

class WatchingHost : public Host {
 public:
  WatchingHost(Host& real, size_t seed) : real_(real), fingerprint_(seed) {}

  // Later calls are passed on and forgotten. Only then may several threads use this object.
  void StopRecording() { is_recording_ = false; }

  // Whether any recorded call would now give another answer.
  bool HasChanged() const;

  // A hash of the seed and of the texts that were read.
  size_t fingerprint() const { return fingerprint_; }

  Machine Describe() const override { return real_.Describe(); }
  std::string CurrentDirectory() const override { return real_.CurrentDirectory(); }
  std::optional<std::string> Environment(const std::string& name) const override {
    return real_.Environment(name);
  }
  std::vector<std::string> EnvironmentNames() const override { return real_.EnvironmentNames(); }
  std::optional<std::string> LinkTarget(const std::string& path) const override;
  std::string RealPath(const std::string& path) const override;
  FileKind KindOf(const std::string& path) const override;
  bool IsProgram(const std::string& path) const override;
  absl::StatusOr<std::string> Read(const std::string& path) const override;
  absl::StatusOr<std::vector<DirectoryEntry>> List(const std::string& directory) const override;

  // What is kept in memory only answers questions, so these fail: no query can run a detector.
  absl::StatusOr<ProgramOutput> Run(const Invocation& invocation) const override;
  absl::Status Link(const std::string& target, const std::string& path) override;
  absl::Status Delete(const std::string& path) override;
  absl::Status Replace(const std::vector<FileContent>& files) override;
  absl::StatusOr<std::unique_ptr<Lock>> LockDirectory(const std::string& directory) override;

 private:
  template <typename Answer>
  Answer Watch(Answer (Host::*call)(const std::string&) const, const std::string& path) const;

  Host& real_;
  bool is_recording_ = true;
  mutable std::vector<std::function<bool()>> still_holds_;
  mutable size_t fingerprint_;
};

}  // namespace tfconfig
