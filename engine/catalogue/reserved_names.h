// The names that a feature cannot have in each build system. The loader refuses them, and import
// avoids them.
#pragma once

#include "engine/base/text.h"

namespace tfconfig {

// What `if()` reads as a constant or an operator, and variables that CMake or the module sets.
bool IsReservedOption(string_view name);

bool IsReservedMacro(string_view name);
bool IsReservedTarget(string_view name);

// A keyword of C or C++, or a word that YAML users write for a truth value.
bool IsReservedCMacro(string_view name);

// A config that Bazel applies for the name of the host's OS.
bool IsHostConfig(string_view name);

}  // namespace tfconfig
