// Where a change to a path would land. A cloned repository can hold links to anywhere, so every
// write, link and deletion goes to a path from here. All are relative to the workspace.
#pragma once

#include <optional>
#include <string>

#include "service/workspace/workspace.h"

namespace tfconfig {

// `path` with all links followed. Empty if that leaves the workspace's own files, or if a link
// leads nowhere: a folder that is made later could give it a target.
std::optional<std::string> OwnPath(const Workspace& workspace, string_view path);

// The same for a name that is itself replaced or removed, even if it is a link. Its folder exists.
std::optional<std::string> OwnEntry(const Workspace& workspace, string_view path);

}  // namespace tfconfig
