// Names of variables and values in CMake files that are near misses of those that were meant.
#pragma once

#include "engine/lint/cmake_build.h"

namespace tfconfig::lint {

void ReportCmakeSlips(Context& context, CmakeBuild& build);

}  // namespace tfconfig::lint
