#include "engine/base/quoting.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"

namespace tfconfig {
namespace {

std::string Backslashed(string_view text, string_view special) {
  std::string escaped;
  for (const char c : text) {
    if (absl::StrContains(special, c)) escaped += '\\';
    escaped += c;
  }
  return escaped;
}

bool IsPlainWord(string_view text) {
  return !text.empty() && std::ranges::all_of(text, [](char c) {
    return absl::ascii_isalnum(c) || absl::StrContains("_-+=.,:/@%", c);
  });
}

}  // namespace

std::string RcArgument(string_view text) {
  return IsPlainWord(text) ? std::string(text) : StringLiteral(text);
}

std::string StringLiteral(string_view text) {
  return absl::StrCat("\"", Backslashed(text, "\\\""), "\"");
}

std::string CmakeString(string_view text) {
  return absl::StrCat("\"", Backslashed(text, "\\\"$@"), "\"");
}

std::string ShellWord(string_view text) {
  if (IsPlainWord(text)) return std::string(text);
  return absl::StrCat("'", absl::StrReplaceAll(text, {{"'", "'\\''"}}), "'");
}

std::string ShellWords(const std::vector<std::string>& words) {
  return absl::StrJoin(Mapped(words, ShellWord), " ");
}

std::string WindowsWord(string_view text) {
  if (!text.empty() && text.find_first_of(" \t\r\n\"&|<>^()*?'{}[]") == string_view::npos)
    return std::string(text);
  std::string word = "\"";
  size_t backslashes = 0;  // They are special only before a quote.
  for (const char c : text) {
    if (c == '"') word.append(backslashes + 1, '\\');
    backslashes = c == '\\' ? backslashes + 1 : 0;
    word += c;
  }
  return word.append(backslashes, '\\') + '"';
}

std::string MarkdownText(string_view text) {
  return absl::StrReplaceAll(Backslashed(text, "\\`*_[]|$~"),
                             {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}});
}

}  // namespace tfconfig
