// Finding programs, by the rules of the host's system.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/host/host.h"

namespace tfconfig {

// The folders in a variable such as PATH, with '/' between their parts.
std::vector<std::string> FoldersIn(const Host& host, const std::string& variable);

// `path` if it is a program; on Windows also with .exe, .bat or .cmd added.
std::optional<std::string> ProgramAt(const Host& host, const std::string& path);

// The first on PATH. Relative folders are passed over, so that a checkout cannot supply it.
std::optional<std::string> FindProgram(const Host& host, string_view name);

}  // namespace tfconfig
