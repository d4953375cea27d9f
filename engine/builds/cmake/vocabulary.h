// The commands and variables that CMake and its modules have.
#pragma once

#include <string>
#include <vector>

#include "engine/base/text.h"

namespace tfconfig::cmake {

// In lower case, as all names of commands here.
const std::vector<std::string>& BuiltInCommands();

// What the first argument of list(), string(), file() or install() may be. Else empty.
const std::vector<std::string>& ActionsOf(string_view command);

// Those that include(MODULE) defines, for the modules that projects commonly forget.
std::vector<std::string> CommandsOfModule(string_view module);
// Empty for any other command.
string_view ModuleOfCommand(string_view command);

// Those that conditions commonly test. It is not all of them.
const std::vector<std::string>& CommonVariables();

// Whether CMake, a toolchain file or a package may set it, by the look of its name.
bool MayComeFromOutside(string_view variable);

// For a name that people take for one of CMake's variables, what to write. Else empty.
string_view VariableMeantBy(string_view name);

// Whether a name that is a near miss of another may well be meant as it is.
bool IsRelativeOf(string_view variable, string_view other);

// Those that include() finds without CMAKE_MODULE_PATH, but for the Find modules.
const std::vector<std::string>& BuiltInModules();

// Whether CMake's own Find module for the package makes only what is named after the package.
bool IsPlainPackage(string_view package);

// The release that brought a command, or a keyword of one. Empty for what 3.0 had.
string_view ReleaseThatBrought(string_view command, string_view keyword = "");

// All that the variable holds in any common build. Empty if it is not one with few values.
std::vector<std::string> ValuesOfVariable(string_view variable);

}  // namespace tfconfig::cmake
