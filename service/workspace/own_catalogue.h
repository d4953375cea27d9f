// Which file is a workspace's catalogue, when the user has not named one.
#pragma once

#include "engine/builds/stamped_catalogue.h"
#include "service/workspace/workspace.h"

namespace tfconfig {

// The one that led to the workspace, else its tfconfig.yaml, else those that its generated files
// name. Of these, a missing one counts only if all are missing and it cannot be a built-in one.
std::vector<StampedCatalogue> OwnCatalogues(const Workspace& workspace);

// The only one of those. Empty if there is none, and with an error if there are several.
std::optional<StampedCatalogue> OwnCatalogue(const Workspace& workspace, Diagnostics& diagnostics);

void ReportMissing(const StampedCatalogue& catalogue, Diagnostics& diagnostics);

// For a command that writes the file which --catalogue names. Nothing given is no fault.
void CheckNewCatalogueName(const std::string& given, string_view command, Diagnostics& diagnostics);

// The path of the workspace's only one, or else tfconfig.yaml. One that is missing from another
// place is an error, since a new one would replace its outputs.
std::string OwnCatalogueOrNew(const Workspace& workspace, Diagnostics& diagnostics);

}  // namespace tfconfig
