// The rc lines that give a workspace one user's solved switches.
#pragma once

#include <string>

#include "engine/base/diagnostic.h"
#include "engine/solver/configuration.h"
#include "engine/syntax/bazel/rc_file.h"

namespace tfconfig {

// `rc` tells which configs exist. `uses_generated` tells whether the workspace has the generated
// BUILD file; if not, its own files decide what is on, and know no default of the catalogue.
// Reports an error for a switch that the workspace has no way to express.
std::vector<RcLine> SwitchLines(const Catalogue& catalogue, const Configuration& configuration,
                                const WorkspaceRc& rc, bool uses_generated,
                                Diagnostics& diagnostics,
                                const std::vector<FeatureId>& left_out = {});

}  // namespace tfconfig
