// Turns a request to lint into the engine's input.
#pragma once

#include "engine/lint/lint.h"
#include "engine/schema/lint.pb.h"
#include "service/project.h"

namespace tfconfig {

// The catalogue that was asked for, the workspace's own, or the built-in one that fits a TensorFlow
// checkout. Empty if there is none, and also after an error.
std::optional<Project> OpenLintProject(const Workspace& workspace, const api::Context& context,
                                       Diagnostics& diagnostics);

// Reports what is wrong with the request. `project` may be null.
lint::LintInput MakeLintInput(const Workspace& workspace, const Project* project,
                              const api::LintRequest& request, api::LintSummary& summary,
                              Diagnostics& diagnostics);

// The folders that --repo names. Reports those that are not there.
std::map<std::string, std::string> FindRepositories(
    const Workspace& workspace, const google::protobuf::RepeatedPtrField<std::string>& given,
    Diagnostics& diagnostics);

// The folder that --cmake names, relative to the workspace. Empty if it was not given.
std::optional<std::string> FindCmakeFolder(const Workspace& workspace, const std::string& given,
                                           Diagnostics& diagnostics);

// A path as it was typed, relative to the workspace.
std::string PathInWorkspace(const Workspace& workspace, const std::string& typed);

}  // namespace tfconfig
