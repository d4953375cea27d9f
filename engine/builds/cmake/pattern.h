// The regular expressions of if(MATCHES).
#pragma once

#include <optional>
#include <string>

#include "engine/builds/cmake/budget.h"

namespace tfconfig::cmake {

// Empty if the pattern is not valid, or if the answer could take long.
std::optional<bool> Matches(const std::string& text, const std::string& pattern, Budget& budget);

}  // namespace tfconfig::cmake
