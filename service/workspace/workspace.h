// The folder that a command works in, and its files.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/base/diagnostic.h"
#include "engine/host/host.h"
#include "service/api/operations.pb.h"
#include "service/api/report.pb.h"
#include "service/workspace/root.h"

namespace tfconfig {

// A file as it is and as it should be.
struct Revision {
  std::string path;  // Relative to the workspace.
  std::optional<std::string> before;
  std::string after;
};

// Paths here are relative to the root.
class Workspace {
 public:
  // The folder that the context names, or else FindRoot's.
  static std::optional<Workspace> Find(Host& host, const api::Context& context,
                                       Diagnostics& diagnostics);

  // The same folder on another host, without the lock.
  Workspace On(Host& host) const { return {host, root_}; }

  Host& host() const { return *host_; }
  const std::string& root() const { return root_.folder; }
  const std::string& passed_catalogue() const { return root_.passed_catalogue; }

  bool HasFile(string_view path) const;
  bool IsBazelProject() const;

  // The top of Bazel's workspace, if that lies above the root and in the same repository.
  std::optional<std::string> BazelTopAbove() const;

  // Empty if the file is missing, and also, with an error, if it cannot be read.
  std::optional<std::string> Read(string_view path, Diagnostics& diagnostics) const;

  // Keeps other commands that write out of the workspace, for as long as this object lives.
  bool Lock(Diagnostics& diagnostics);
  void Unlock() { lock_.reset(); }

  // Reports a file that Write would refuse, such as a link that leads out of the workspace, which a
  // cloned repository can hold.
  bool MayWrite(const std::vector<Revision>& revisions, Diagnostics& diagnostics) const;

  // Writes those that differ, and lists all of them in the report. Writes none if one is no longer
  // as it was read.
  bool Write(const std::vector<Revision>& revisions, api::Report& report,
             Diagnostics& diagnostics) const;

  // Removes one of the workspace's own files, and lists it in the report.
  bool Delete(const std::string& path, api::Report& report, Diagnostics& diagnostics) const;

 private:
  Workspace(Host& host, Root root) : host_(&host), root_(std::move(root)) {}

  Host* host_;
  Root root_;
  std::unique_ptr<tfconfig::Lock> lock_;
};

// For a file that exists, that tfconfig did not write, and that a command would replace.
void ReportForeignFile(const std::string& path, const std::string& text, string_view alternative,
                       Diagnostics& diagnostics);

}  // namespace tfconfig
