#include "engine/starlark/encoding.h"

#include "absl/strings/match.h"

namespace tfconfig::starlark {

std::optional<std::string> EncodingFault(string_view text) {
  if (absl::StrContains(text.substr(0, 4), '\0')) {
    return "this file is UTF-16 or binary, and Bazel reads UTF-8";
  }
  if (!absl::StrContains(text, '\n') && text.find('\r') != text.rfind('\r')) {
    return "the lines of this file end in a bare CR, and Bazel needs LF or CRLF";
  }
  return std::nullopt;
}

}  // namespace tfconfig::starlark
