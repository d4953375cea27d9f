// The folders of links that detectors ask for, all below kLinksFolder.
#pragma once

#include "service/commands/configure/effects.h"

namespace tfconfig {

// Adds the changes that leave exactly these links there.
void PlanLinkFolders(const Workspace& workspace, const Links& links, FileChanges& changes,
                     Diagnostics& diagnostics);

// Takes out of the report all but the top of each folder, since one can hold hundreds of links.
void ShortenLinkFolders(api::Report& report);

}  // namespace tfconfig
