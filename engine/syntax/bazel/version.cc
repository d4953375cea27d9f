#include "engine/syntax/bazel/version.h"

#include <charconv>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "engine/base/lists.h"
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
  if (parts.size() > 2) std::from_chars(parts[2].begin(), parts[2].end(), version.patch_number);
  return version;
}

bool BazelVersion::LacksOption(string_view option) const {
  constexpr string_view kGoneIn9[] = {"android_cpu", "android_crosstool_top", "apple_crosstool_top",
                                      "fat_apk_cpu", "force_python",          "host_crosstool_top",
                                      "ios_cpu",     "python_version"};
  return major_number >= 9 && Contains(kGoneIn9, option);
}

bool BazelVersion::Meets(string_view condition) const {
  const string_view relation = condition.substr(0, condition.find_first_not_of("<>=!~"));
  const string_view written = condition.substr(relation.size());
  const std::optional<BazelVersion> other = ParseBazelVersion(written);
  if (!other) return false;
  if (relation == "~") {
    return *this >= *other && major_number == other->major_number &&
           (!absl::StrContains(written, '.') || minor_number == other->minor_number);
  }
  if (relation == "!=") return *this != *other;
  return absl::StrContains(relation, *this == *other ? '=' : (*this < *other ? '<' : '>'));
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
