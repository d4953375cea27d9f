// Turns a request to lint into the engine's input.
#pragma once

#include "engine/lint/lint.h"
#include "service/api/lint.pb.h"
#include "service/workspace/project.h"

namespace tfconfig {

// The catalogue that was asked for, the workspace's own, or the built-in one that fits a TensorFlow
// checkout. Empty if there is none, and also after an error.
std::optional<Project> OpenLintProject(const Workspace& workspace, const api::Context& context,
                                       Diagnostics& diagnostics);

// Reports what is wrong with the request. `project` may be null.
lint::LintInput MakeLintInput(const Workspace& workspace, const Project* project,
                              const api::LintRequest& request, api::LintSummary& summary,
                              Diagnostics& diagnostics);

}  // namespace tfconfig
