#include "engine/base/words.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"

namespace tfconfig {
namespace {

bool IsPart(char c) { return absl::ascii_isalnum(c) || c == '_'; }

}  // namespace

std::vector<std::string> WordsOf(string_view name) {
  std::string text = absl::AsciiStrToLower(name);
  std::ranges::replace_if(
      text, [](char c) { return !absl::ascii_isalnum(c); }, ' ');
  return absl::StrSplit(text, ' ', absl::SkipEmpty());
}

void ForEachIdentifier(string_view text, absl::FunctionRef<void(string_view)> visit) {
  for (size_t start = 0, end = 0; start < text.size(); start = end + 1) {
    for (end = start; end < text.size() && IsPart(text[end]);) ++end;
    if (end > start) visit(text.substr(start, end - start));
  }
}

bool Mentions(string_view text, string_view identifier) {
  const auto is_part = [&](size_t at) { return at < text.size() && IsPart(text[at]); };
  for (size_t at = 0; (at = text.find(identifier, at)) != string_view::npos; ++at) {
    const string_view before = text.substr(0, at);
    const bool is_option = absl::EndsWith(before, "-D") || absl::EndsWith(before, "/D");
    if ((is_option || !is_part(at - 1)) && !is_part(at + identifier.size())) return true;
  }
  return false;
}

bool IsIdentifier(string_view text) {
  return !text.empty() && !absl::ascii_isdigit(text[0]) && std::ranges::all_of(text, IsPart);
}

bool IsWord(string_view text, string_view others) {
  return !text.empty() && std::ranges::all_of(text, [&](char c) {
    return IsPart(c) || absl::StrContains(others, c);
  });
}

bool IsPlainName(string_view text, string_view others) {
  return IsWord(text, others) && absl::ascii_isalnum(text[0]);
}

}  // namespace tfconfig
