// Warns where a checkout's ignore rules treat a file wrongly. Outside a checkout, does nothing.
#pragma once

#include <vector>

#include "service/workspace/workspace.h"

namespace tfconfig {

// Committed, one user's switches would become everyone's.
void WarnIfGitWouldCommit(const Workspace& workspace, const std::vector<Revision>& local_files,
                          Diagnostics& diagnostics);

// A rule such as *.cmake, meant for a build in the source folder, would break every fresh clone.
// Only the files that change are looked at.
void WarnIfGitIgnores(const Workspace& workspace, const std::vector<Revision>& outputs,
                      Diagnostics& diagnostics);

// Those that git's rules would ignore, whether they exist or not. Empty if there is no git to ask.
std::optional<std::vector<std::string>> IgnoredByGit(const Workspace& workspace,
                                                     const std::vector<std::string>& paths);

}  // namespace tfconfig
