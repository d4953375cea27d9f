#include "engine/base/encoding.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"

namespace tfconfig {

std::optional<std::string> EncodingFault(string_view text) {
  if (absl::StrContains(text, '\0')) return "this file has a zero byte, so it is UTF-16 or no text";
  if (!absl::StrContains(text, '\n') && text.find('\r') != text.rfind('\r')) {
    return "the lines of this file end in a bare CR";
  }
  return std::nullopt;
}

std::optional<std::string> FirstLineFault(string_view text) {
  const string_view rest = WithoutBom(text);
  const string_view first = absl::StripAsciiWhitespace(rest.substr(0, rest.find('\n')));
  if (rest.size() == text.size() || first.empty() || first[0] == '#') return std::nullopt;
  return "Bazel ignores this line, as it starts with a byte order mark";
}

}  // namespace tfconfig
