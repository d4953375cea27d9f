#pragma once

#include <string>

#include "service/workspace/workspace.h"

namespace tfconfig {

// A unified diff, with "\n" line ends and without control characters.
std::string UnifiedDiff(const Revision& revision);

}  // namespace tfconfig
