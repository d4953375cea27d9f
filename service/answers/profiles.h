// What `generate` says of profiles.
#pragma once

#include <vector>

#include "service/workspace/project.h"

namespace tfconfig {

// Whether each profile that goes into an output can be solved. If not, the report has the refusal
// of the first, and there is an error for each.
bool CheckProfilesHold(const Project& project, const api::Context& context, api::Report& report,
                       Diagnostics& diagnostics);

// Notes, when a run changes files: if CMake cannot see the profiles, and of each with variants.
void NoteHowToUseProfiles(const Project& project, const std::vector<Revision>& revisions,
                          Diagnostics& diagnostics);

}  // namespace tfconfig
