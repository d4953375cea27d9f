// The files that carry one user's solved switches and settings into Bazel and CMake.
#pragma once

#include <string>
#include <vector>

#include "engine/configure/values.h"
#include "engine/syntax/bazel/rc_file.h"

namespace tfconfig {

struct LocalRcLines {
  std::vector<RcLine> switches;  // Here a line with a config is only there to define that config.
  std::vector<RcLine> settings;
  std::vector<RcLine> corrections;  // Of what the workspace's own rc files would make of those.
  std::vector<RcLine> for_query;
};

std::string EmitLocalBazelrc(const Catalogue& catalogue, Platform platform,
                             const LocalRcLines& lines);

std::string EmitLocalCmake(const Configuration& configuration, const SettingValues& values);

}  // namespace tfconfig
