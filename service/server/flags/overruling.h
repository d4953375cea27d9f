// What the flags of the two builds share.
#pragma once

#include <string>
#include <vector>

#include "engine/configure/build_inputs.h"
#include "service/workspace/project.h"

namespace tfconfig::flags {

using Words = std::vector<std::string>;

struct Goal {
  const Project& project;
  const SavedRequests& saved;
  Configuration solution;
  SettingValues values;
  SettingValues saved_values;  // In the same solution, so that only the values differ.
};

Words ForBazel(const Goal& goal, Diagnostics& diagnostics);
Words ForCmake(const Goal& goal, Diagnostics& diagnostics);

// Empty if it is missing. The commands that write it report a file that cannot be read.
std::string ReadLocalFile(const Project& project, string_view path);

void ReportLeftOver(const std::string& what, Diagnostics& diagnostics);

}  // namespace tfconfig::flags
