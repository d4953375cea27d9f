// Bazel reads its files as bytes, so it cannot follow some of the ways in which editors save them.
#pragma once

#include <optional>
#include <string>

#include "engine/base/text.h"

namespace tfconfig::starlark {

// Why the text has no lines that Bazel can read: it is UTF-16, or they end in a bare CR.
std::optional<std::string> EncodingFault(string_view text);

}  // namespace tfconfig::starlark
