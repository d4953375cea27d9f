// The regular expressions of if(MATCHES) and string(REGEX).
#pragma once

#include <optional>
#include <string>

#include "engine/base/budget.h"

namespace tfconfig::cmake {

// Empty if the pattern is not valid.
std::optional<bool> Matches(const std::string& text, const std::string& pattern, Budget& budget);

// What string(REGEX REPLACE) gives. Empty if the pattern or the replacement is not valid.
std::optional<std::string> Replaced(std::string text, const std::string& pattern,
                                    const std::string& replacement, Budget& budget);

}  // namespace tfconfig::cmake
