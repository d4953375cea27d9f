// The files that carry one user's solved switches and settings into Bazel and CMake.
#pragma once

#include <string>
#include <vector>

#include "engine/configure/values.h"
#include "engine/syntax/bazel/rc_file.h"

namespace tfconfig {

// Among `switches`, a line with a config is only there to define that config.
std::string EmitLocalBazelrc(const Catalogue& catalogue, Platform platform,
                             const std::vector<RcLine>& switches,
                             const std::vector<RcLine>& settings);

std::string EmitLocalCmake(const Configuration& configuration, const SettingValues& values);

}  // namespace tfconfig
