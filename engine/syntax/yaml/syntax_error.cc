#include "engine/syntax/yaml/syntax_error.h"

#include <yaml-cpp/exceptions.h>

#include <array>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"

namespace tfconfig {
namespace {

// Text that gets into a file by accident, and fails the parse some lines later.
struct Stray {
  const char* text;
  const char* message;
  const char* help;
};

constexpr std::array<Stray, 4> kStrays = {{
    {"<<<<<<< ", "this is a merge conflict marker", "finish the merge"},
    {"```yaml", "this is a Markdown code fence", "remove it, and the one at the end"},
    {":\u00A0", "a no-break space follows this colon", "type an ordinary space"},
    {"\u00A0\u00A0", "these are no-break spaces", "indent with ordinary spaces"},
}};

}  // namespace

std::optional<Remark> FindStrayText(const SourceFile& file) {
  for (const Stray& stray : kStrays) {
    const size_t offset = file.text().find(stray.text);
    if (offset == std::string::npos) continue;
    return Remark{file.LocationOf(offset), stray.message, stray.help};
  }
  return std::nullopt;
}

Remark RewordSyntaxError(Location at, const std::string& message) {
  const SourceFile& file = *at.file;
  while (at.line > 1 && absl::StripAsciiWhitespace(file.Line(at.line)).empty()) {
    at = {&file, at.line - 1, static_cast<int>(file.Line(at.line - 1).size()) + 1};
  }
  const string_view line = file.Line(at.line);
  const size_t indent = line.find_first_not_of(' ');
  if (indent != string_view::npos && line[indent] == '\t') {
    return {{&file, at.line, static_cast<int>(indent) + 1},
            "this line is indented with a tab",
            "YAML is indented with spaces"};
  }
  if (const std::optional<Remark> stray = FindStrayText(file)) return *stray;
  if (message == YAML::ErrorMsg::EOF_IN_SCALAR) {
    return {at, "the file ends inside a quote", "add the closing quote"};
  }
  if (message == YAML::ErrorMsg::UNKNOWN_TOKEN) {
    return {at, "a value cannot start with this character", "put the value in single quotes"};
  }
  if (message == YAML::ErrorMsg::MAP_VALUE) {
    return {at, "unexpected ':'",
            "check the indentation and the line above; put a value that holds ': ' in quotes"};
  }
  if (absl::StrContains(message, "escape") || absl::StrContains(message, "hex number")) {
    return {at, "a backslash in double quotes starts an escape", "use single quotes"};
  }
  if (absl::StartsWith(message, YAML::ErrorMsg::INVALID_UNICODE)) {
    return {at, "this escape is no character, or half of one",
            "write the character itself; YAML does not read JSON's pairs such as \\ud83d\\ude80"};
  }
  if (absl::StartsWith(message, YAML::ErrorMsg::UNKNOWN_ANCHOR)) {
    return {at, "'*' starts an alias, and there is no such anchor",
            "if this is a pattern or other text, put it in single quotes"};
  }
  return {at, absl::StrCat("invalid YAML: ", message),
          "check the indentation, brackets and quotes here and on the lines above"};
}

}  // namespace tfconfig
