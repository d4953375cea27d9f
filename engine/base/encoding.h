// Bazel and CMake read their files as bytes, so they cannot follow every way of saving them.
#pragma once

#include <optional>
#include <string>

#include "engine/base/text.h"

namespace tfconfig {

// Why the text has no lines that they can read: it is UTF-16, or they end in a bare CR.
std::optional<std::string> EncodingFault(string_view text);

inline constexpr char kEncodingAdvice[] = "save it as UTF-8, with LF or CRLF line ends";
inline constexpr char kBomAdvice[] = "save it as UTF-8 without a byte order mark";

// In a file that Bazel reads line by line, a byte order mark spoils the first one.
std::optional<std::string> FirstLineFault(string_view text);

}  // namespace tfconfig
