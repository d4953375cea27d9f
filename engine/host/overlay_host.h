// A host on which some files have another text, as if they had been written. It changes nothing.
#pragma once

#include <map>

#include "engine/host/host.h"

namespace tfconfig {

class OverlayHost : public Host {
 public:
  explicit OverlayHost(const Host& below) : below_(below) {}

  void Put(const std::string& path, std::string text) { files_[path] = std::move(text); }

  FileKind KindOf(const std::string& path) const override;
  absl::StatusOr<std::string> Read(const std::string& path) const override;
  absl::StatusOr<std::vector<DirectoryEntry>> List(const std::string& directory) const override;

  Machine Describe() const override { return below_.Describe(); }
  std::string CurrentDirectory() const override { return below_.CurrentDirectory(); }
  std::optional<std::string> Environment(const std::string& name) const override {
    return below_.Environment(name);
  }
  std::vector<std::string> EnvironmentNames() const override { return below_.EnvironmentNames(); }
  bool IsProgram(const std::string& path) const override { return below_.IsProgram(path); }
  std::optional<std::string> LinkTarget(const std::string& path) const override {
    return below_.LinkTarget(path);
  }
  std::string RealPath(const std::string& path) const override { return below_.RealPath(path); }

  absl::Status Replace(const std::vector<FileContent>&) override { return Refusal(); }
  absl::Status Link(const std::string&, const std::string&) override { return Refusal(); }
  absl::Status Delete(const std::string&) override { return Refusal(); }
  absl::StatusOr<ProgramOutput> Run(const Invocation&) const override { return Refusal(); }
  absl::StatusOr<std::unique_ptr<Lock>> LockDirectory(const std::string&) override {
    return Refusal();
  }

 private:
  static absl::Status Refusal() { return absl::FailedPreconditionError("it is only a trial"); }

  const Host& below_;
  std::map<std::string, std::string> files_;
};

}  // namespace tfconfig
