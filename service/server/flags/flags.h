// A configuration as flags for this very workspace, where the local files and the user's own rc
// files may say otherwise. They are those of BuildFlags, with what it takes to overrule these.
#pragma once

#include <string>

#include "service/answers/question.h"

namespace tfconfig {

bool HasBuild(const Project& project, BuildSystem build);

// Words for a POSIX shell; or none, and an error, if no flags would do. A warning tells what they
// leave unlike the solution. `saved` is what the workspace has, even if the question leaves it out.
std::string OverrulingFlags(BuildSystem build, const Question& question,
                            const Configuration& solution, const SavedRequests& saved,
                            Diagnostics& diagnostics);

}  // namespace tfconfig
