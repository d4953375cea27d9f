#include "engine/base/encoding.h"

#include "absl/strings/match.h"

namespace tfconfig {

std::optional<std::string> EncodingFault(string_view text) {
  if (absl::StrContains(text, '\0')) return "this file has a zero byte, so it is UTF-16 or no text";
  if (!absl::StrContains(text, '\n') && text.find('\r') != text.rfind('\r')) {
    return "the lines of this file end in a bare CR";
  }
  return std::nullopt;
}

}  // namespace tfconfig
