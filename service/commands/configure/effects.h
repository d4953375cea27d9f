// The scripts, links, edits and deletions that a catalogue's effects ask for.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "engine/configure/values.h"
#include "service/workspace/project.h"

namespace tfconfig {

// Paths are relative to the workspace. Only those of the revisions can lead through a link.
struct FileChanges {
  std::vector<Revision> revisions;
  std::map<std::string, std::string> links;  // Targets, by path.
  std::vector<std::string> deletions;
  std::vector<std::string> old_links;  // Those of the last run that are no longer wanted.
};

// Changes nothing.
FileChanges PlanEffects(const Project& project, const SavedRequests& saved,
                        const SettingValues& values, bool force, Diagnostics& diagnostics);

// Makes the changes, or with `dry_run` only lists them with their diffs.
bool ApplyChanges(const Workspace& workspace, const FileChanges& changes, bool dry_run,
                  api::Report& report, Diagnostics& diagnostics);

}  // namespace tfconfig
