// The commands and variables that CMake and its modules have.
#pragma once

#include <string>
#include <vector>

#include "engine/base/text.h"

namespace tfconfig::cmake {

// In lower case, as all names of commands here.
const std::vector<std::string>& BuiltInCommands();

// Those that include(MODULE) defines, for the modules that projects commonly forget.
std::vector<std::string> CommandsOfModule(string_view module);
// Empty for any other command.
string_view ModuleOfCommand(string_view command);

// Those that conditions commonly test. It is not all of them.
const std::vector<std::string>& CommonVariables();

// Whether CMake, a toolchain file or a package may set it, by the look of its name.
bool MayComeFromOutside(string_view variable);

// Whether two names that differ by a letter are both likely to be meant, as FOO_DIR and FOO_DIRS.
bool IsRelativeOf(string_view variable, string_view other);

// All that the variable holds in any common build. Empty if it is not one with few values.
std::vector<std::string> ValuesOfVariable(string_view variable);

}  // namespace tfconfig::cmake
