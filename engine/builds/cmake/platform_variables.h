// What CMake tells a project of the platform and the compiler.
#pragma once

#include "engine/builds/cmake/variables.h"

namespace tfconfig::cmake {

void SetPlatformVariables(const PlatformTable& table, Diagram& diagram, Variables& variables);

}  // namespace tfconfig::cmake
