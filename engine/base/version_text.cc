#include "engine/base/version_text.h"

#include <algorithm>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"

namespace tfconfig {
namespace {

string_view LeadingVersion(string_view text) {
  size_t end = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    if (absl::ascii_isdigit(text[i])) {
      end = i + 1;
    } else if (text[i] != '.' || i != end || i == 0) {
      break;
    }
  }
  return text.substr(0, end);
}

std::vector<double> NumbersOf(string_view version) {
  std::vector<double> numbers;
  for (const string_view part : absl::StrSplit(LeadingVersion(version), '.', absl::SkipEmpty())) {
    (void)absl::SimpleAtod(part, &numbers.emplace_back());
  }
  return numbers;
}

}  // namespace

bool IsVersion(string_view text) { return !text.empty() && LeadingVersion(text) == text; }

std::string VersionAfter(string_view text, string_view label) {
  for (size_t at = text.find(label); at != string_view::npos; at = text.find(label, at + 1)) {
    const string_view version =
        LeadingVersion(absl::StripLeadingAsciiWhitespace(text.substr(at + label.size())));
    if (!version.empty()) return std::string(version);
  }
  return "";
}

std::string ShortVersion(string_view version, int count) {
  std::vector<string_view> parts = absl::StrSplit(version, '.');
  parts.resize(std::min<size_t>(parts.size(), count));
  return absl::StrJoin(parts, ".");
}

int CompareVersions(string_view version, string_view wanted) {
  const std::vector<double> other = NumbersOf(wanted);
  std::vector<double> numbers = NumbersOf(version);
  numbers.resize(other.size());
  return numbers == other ? 0 : (numbers < other ? -1 : 1);
}

bool IsOlder(string_view version, string_view other) {
  return NumbersOf(version) < NumbersOf(other);
}

}  // namespace tfconfig
