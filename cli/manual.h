// The man page, made of the commands' own help. The build runs `tfconfig __manual` to get it.
#pragma once

#include <string>
#include <vector>

#include "cli/command.h"

namespace tfconfig {

std::string ManPage(const std::vector<Command>& commands);

}  // namespace tfconfig
