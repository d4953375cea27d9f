#include "engine/syntax/bazel/version.h"

#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "engine/base/path.h"

namespace tfconfig {

std::optional<BazelVersion> ParseBazelVersion(string_view text) {
  constexpr int kLastMinor = 99;
  const std::vector<string_view> parts = absl::StrSplit(text.substr(text.rfind('/') + 1), '.');
  BazelVersion version;
  if (!absl::SimpleAtoi(parts[0], &version.major_number)) return std::nullopt;
  if (parts.size() == 1) return version;
  if (parts[1] == "x" || parts[1] == "*") return BazelVersion{version.major_number, kLastMinor};
  if (!absl::SimpleAtoi(parts[1], &version.minor_number)) return std::nullopt;
  return version;
}

std::optional<BazelVersion> ReadBazelVersion(const Host& host, const std::string& workspace) {
  const std::string text = host.Read(JoinPath(workspace, ".bazelversion")).value_or("");
  for (string_view line : absl::StrSplit(WithoutBom(text), absl::ByAnyChar("\r\n"))) {
    line = absl::StripAsciiWhitespace(line.substr(0, line.find('#')));
    if (!line.empty()) return ParseBazelVersion(line);
  }
  return std::nullopt;
}

}  // namespace tfconfig
