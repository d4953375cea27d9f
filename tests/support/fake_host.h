// A machine in memory. Its workspace and current directory are /w.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "engine/host/host.h"

namespace tfconfig {

using Files = std::map<std::string, std::string>;
using Program = std::function<absl::StatusOr<ProgramOutput>(const Invocation&)>;

class FakeHost : public Host {
 public:
  static constexpr const char* kWorkspace = "/w";

  // Paths here are relative to the workspace, or absolute.
  explicit FakeHost(const Files& files = {});
  void Put(const std::string& path, std::string text);
  void PutProgram(const std::string& path, Program program);
  void PutProgram(const std::string& path, const std::string& output);  // Whatever it is asked.
  void Remove(const std::string& path);
  std::string Get(const std::string& path) const;  // Empty if missing.
  const Files& files() const { return files_; }

  Machine Describe() const override { return machine; }
  std::string CurrentDirectory() const override { return current_directory; }
  std::optional<std::string> Environment(const std::string& name) const override;
  std::vector<std::string> EnvironmentNames() const override;
  std::optional<std::string> LinkTarget(const std::string& path) const override;
  FileKind KindOf(const std::string& path) const override;
  bool IsProgram(const std::string& path) const override { return programs_.contains(path); }
  std::string RealPath(const std::string& path) const override;
  absl::StatusOr<std::string> Read(const std::string& path) const override;
  absl::StatusOr<std::vector<DirectoryEntry>> List(const std::string& directory) const override;
  absl::Status Replace(const std::vector<FileContent>& files) override;
  absl::Status Link(const std::string& target, const std::string& path) override;
  absl::Status Delete(const std::string& path) override;
  absl::StatusOr<ProgramOutput> Run(const Invocation& invocation) const override;
  absl::StatusOr<std::unique_ptr<Lock>> LockDirectory(const std::string& directory) override;

  Machine machine = {"Linux", "x86_64"};
  std::string current_directory = kWorkspace;
  std::map<std::string, std::string> environment;
  bool disk_is_full = false;
  std::vector<std::string> written;          // Relative to the workspace, in order.
  std::map<std::string, std::string> links;  // Targets by path. Only RealPath follows them.
  mutable std::vector<std::string> ran;      // The programs that were run, in order.

 private:
  Files files_;
  std::map<std::string, Program> programs_;
};

}  // namespace tfconfig
