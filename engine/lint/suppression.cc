#include "engine/lint/suppression.h"

#include <map>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "engine/base/path.h"

namespace tfconfig::lint {
namespace {

// Whether `text` has "tfconfig: DIRECTIVE=a,b" with `rule` in the list.
bool Names(string_view text, string_view directive, string_view rule) {
  constexpr string_view kMark = "tfconfig:";
  for (size_t at = 0; (at = text.find(kMark)) != string_view::npos;) {
    text = absl::StripLeadingAsciiWhitespace(text.substr(at + kMark.size()));
    if (!absl::ConsumePrefix(&text, directive)) continue;
    string_view list = absl::StripLeadingAsciiWhitespace(text.substr(0, text.find('\n')));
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

bool IsSuppressed(const SourceFile& file, const Diagnostic& diagnostic) {
  if (Names(file.text(), "ignore-file", diagnostic.rule)) return true;
  int line = diagnostic.place.line;
  do {
    if (Names(file.Line(line), "ignore", diagnostic.rule)) return true;
    --line;
  } while (line > 0 && IsComment(file.Line(line)));
  return false;
}

}  // namespace

int ApplySuppressions(const Host& host, const std::string& workspace,
                      std::vector<Finding>& findings) {
  std::map<std::string, SourceFile> files;
  return static_cast<int>(std::erase_if(findings, [&](const Finding& finding) {
    const std::string& path = finding.diagnostic.place.file;
    auto file = files.find(path);
    if (file == files.end()) {
      file = files.try_emplace(path, path, host.Read(JoinPath(workspace, path)).value_or("")).first;
    }
    return IsSuppressed(file->second, finding.diagnostic);
  }));
}

}  // namespace tfconfig::lint
