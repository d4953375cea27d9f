// Settings and effects, as the local files and scripts carry them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/configure/values.h"
#include "engine/syntax/bazel/rc_file.h"

namespace tfconfig {

// A line or a variable that names a value which is not set is left out.
std::vector<std::string> BazelLines(const Values& values, const BuildInputs& inputs);
std::vector<std::pair<std::string, std::string>> CmakeVariables(const Values& values,
                                                                const BuildInputs& inputs);

// Reports an error for a config that neither `rc` nor the lines themselves define.
std::string EmitSettingsForBazel(const Values& values, const WorkspaceRc& rc,
                                 Diagnostics& diagnostics);

std::string EmitSettingsForCmake(const Values& values);

// Each value goes in as one word, in double quotes. Empty if one is not set.
std::optional<std::string> EmitScript(const Values& values, const Template& line);

}  // namespace tfconfig
