// .tf_configure.bazelrc and .tf_configure.cmake: the solved switches and the settings of one user.
#pragma once

#include <vector>

#include "engine/base/diagnostic.h"
#include "engine/configure/values.h"
#include "engine/solver/request.h"
#include "engine/syntax/bazel/rc_file.h"
#include "service/workspace/project.h"

namespace tfconfig {

// One for each build system that the catalogue has outputs for.
std::vector<Revision> ReviseLocalFiles(const Project& project, const Requests& requests,
                                       const Configuration& solution, const SettingValues& values,
                                       Diagnostics& diagnostics);

// Whether the workspace has the generated BUILD file, and so follows the catalogue's defaults.
bool UsesGeneratedTargets(const Project& project);

// Whether the catalogue is for Bazel at all.
bool HasLocalBazelrc(const Catalogue& catalogue);

bool HasLocalFiles(const Project& project);

// A workspace has one set of local files. This is another of its catalogues, if the saved requests
// fit that better.
std::optional<std::string> OtherOwnerOfLocalFiles(const Project& project,
                                                  const SavedRequests& saved);

// Whether the file exists and something other than tfconfig wrote it, such as configure.py.
bool IsForeign(const Revision& local_file);

// Tells of a platform that was saved, if `platform` is not empty, of an rc that is not read, and of
// files that git does not ignore.
void NoteWhatWasSaved(const Project& project, const std::vector<Revision>& written,
                      const std::string& platform, Diagnostics& diagnostics);

// Adds a note if .bazelrc lacks the line that makes Bazel read this file.
void NoteIfNotImported(const Workspace& workspace, string_view directive, const std::string& path,
                       Diagnostics& diagnostics);

// `rc` tells which configs exist. `uses_generated` tells whether the workspace has the generated
// BUILD file; if not, its own files decide what is on, and know no default of the catalogue.
// Reports an error for a switch that the workspace has no way to express.
std::vector<RcLine> SwitchLines(const Catalogue& catalogue, const Configuration& configuration,
                                const WorkspaceRc& rc, bool uses_generated,
                                Diagnostics& diagnostics,
                                const std::vector<FeatureId>& left_out = {});

}  // namespace tfconfig
