// One adoption, made in memory: the catalogue, the edits, the generated files and the wiring.
#pragma once

#include "engine/adopt/adopt.h"
#include "engine/host/overlay_host.h"
#include "service/workspace/project.h"

namespace tfconfig {

// The files of a workspace as they will be.
class EditedFiles {
 public:
  explicit EditedFiles(const Workspace& workspace)
      : real_(workspace), host_(workspace.host()), workspace_(workspace.On(host_)) {}

  const Workspace& workspace() const { return workspace_; }
  std::string Text(const std::string& path) const;  // Empty for a missing one.
  void Put(const std::string& path, std::string text);

  // In the order in which they were first put.
  std::vector<Revision> Revisions(Diagnostics& diagnostics) const;

 private:
  const Workspace& real_;
  OverlayHost host_;
  Workspace workspace_;
  std::vector<std::string> paths_;
};

// It fills in the input's catalogue. Empty after an error.
std::optional<adopt::Adoption> AdoptInMemory(EditedFiles& files, adopt::AdoptInput input,
                                             Diagnostics& diagnostics);

}  // namespace tfconfig
