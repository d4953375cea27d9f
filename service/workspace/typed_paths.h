// The paths of a request, which are typed from the current folder.
#pragma once

#include <map>

#include "service/workspace/workspace.h"

namespace tfconfig {

// The folders that --repo names. Reports those that are not there.
std::map<std::string, std::string> FindRepositories(
    const Workspace& workspace, const google::protobuf::RepeatedPtrField<std::string>& given,
    Diagnostics& diagnostics);

// The folder that --cmake names, relative to the workspace. Empty if it was not given.
std::optional<std::string> FindCmakeFolder(const Workspace& workspace, const std::string& given,
                                           Diagnostics& diagnostics);

// A path as it was typed, relative to the workspace.
std::string PathInWorkspace(const Workspace& workspace, const std::string& typed);

}  // namespace tfconfig
