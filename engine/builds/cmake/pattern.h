// The regular expressions of if(MATCHES).
#pragma once

#include <optional>
#include <string>

#include "engine/base/budget.h"

namespace tfconfig::cmake {

// Empty if the pattern is not valid.
std::optional<bool> Matches(const std::string& text, const std::string& pattern, Budget& budget);

}  // namespace tfconfig::cmake
