#include "engine/lint/suppression.h"

#include <map>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "engine/base/path.h"

namespace tfconfig::lint {
namespace {

constexpr string_view kMark = "tfconfig:";

// Whether a line has "tfconfig: DIRECTIVE=a,b" with `rule` in the list.
bool Names(string_view text, string_view directive, string_view rule) {
  for (size_t at = 0; (at = text.find(kMark)) != string_view::npos;) {
    text = absl::StripLeadingAsciiWhitespace(text.substr(at + kMark.size()));
    if (!absl::ConsumePrefix(&text, directive)) continue;
    string_view list = absl::StripLeadingAsciiWhitespace(text.substr(0, text.find(kMark)));
    if (!absl::ConsumePrefix(&list, "=")) continue;
    for (string_view item : absl::StrSplit(list, ',')) {
      item = absl::StripLeadingAsciiWhitespace(item);
      if (item.substr(0, item.find_first_of(" \t\r")) == rule) return true;
    }
  }
  return false;
}

bool IsComment(string_view line) {
  line = absl::StripLeadingAsciiWhitespace(line);
  return absl::StartsWith(line, "#") || absl::StartsWith(line, "<!--");
}

// The lines at which one rule is silent in one file.
struct Silence {
  bool is_everywhere = false;
  std::set<int> lines;
};

Silence SilenceIn(string_view text, string_view rule) {
  Silence silence;
  if (!absl::StrContains(text, kMark)) return silence;
  int number = 0;
  bool is_named_above = false;
  for (const string_view line : absl::StrSplit(WithoutBom(text), '\n')) {
    ++number;
    silence.is_everywhere = silence.is_everywhere || Names(line, "ignore-file", rule);
    const bool is_named = is_named_above || Names(line, "ignore", rule);
    if (is_named) silence.lines.insert(number);
    is_named_above = is_named && IsComment(line);
  }
  return silence;
}

}  // namespace

int ApplySuppressions(const Host& host, const std::string& workspace,
                      std::vector<Finding>& findings) {
  std::map<std::pair<std::string, std::string>, Silence> silences;
  return static_cast<int>(std::erase_if(findings, [&](const Finding& finding) {
    const Diagnostic& found = finding.diagnostic;
    const auto [entry, is_new] = silences.try_emplace({found.place.file, found.rule});
    if (is_new) {
      entry->second =
          SilenceIn(host.Read(JoinPath(workspace, found.place.file)).value_or(""), found.rule);
    }
    return entry->second.is_everywhere || entry->second.lines.contains(found.place.line);
  }));
}

}  // namespace tfconfig::lint
