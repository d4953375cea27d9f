#include "engine/base/text.h"

#include <utf8.h>

#include <algorithm>
#include <iterator>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"

namespace tfconfig {

bool IsUtf8(string_view text) {
  return utf8::is_valid(std::ranges::find_if_not(text, absl::ascii_isascii), text.end());
}

std::string Printable(string_view text) {
  std::string plain;
  plain.reserve(text.size() + 1);
  for (const char c : text) {
    if (absl::ascii_iscntrl(c) && c != '\t') {
      plain += "\uFFFD";
    } else {
      plain += c;
    }
  }
  if (IsUtf8(plain)) return plain;
  plain += ' ';  // utfcpp throws when the text ends inside a character.
  std::string valid;
  utf8::replace_invalid(plain.begin(), plain.end(), std::back_inserter(valid));
  valid.pop_back();
  return valid;
}

int Width(string_view text) {
  return static_cast<int>(std::ranges::count_if(text, [](char c) { return (c & 0xC0) != 0x80; }));
}

size_t OffsetOfCharacter(string_view text, int index) {
  auto at = text.begin();
  utf8::advance(at, std::min(index, Width(text)), text.end());
  return at - text.begin();
}

std::string Padded(string_view text, int width) {
  return std::string(text).append(std::max(0, width - Width(text)), ' ');
}

string_view WithoutBom(string_view text) { return absl::StripPrefix(text, "\xEF\xBB\xBF"); }

std::string WithLineEndsOf(string_view model, string_view text) {
  const bool is_crlf = absl::EndsWith(model.substr(0, model.find('\n')), "\r");
  return is_crlf ? absl::StrReplaceAll(text, {{"\n", "\r\n"}}) : std::string(text);
}

std::string ListInWords(const std::vector<std::string>& items, string_view conjunction) {
  if (items.size() < 2) return absl::StrJoin(items, "");
  return absl::StrCat(absl::StrJoin(items.begin(), items.end() - 1, ", "), " ", conjunction, " ",
                      items.back());
}

std::string MoreThan(int64_t cap) { return "more than " + InFigures(cap); }

std::string InFigures(int64_t number) {
  if (number >= 1'000'000) return absl::StrCat(number / 1'000'000, " million");
  if (number < 1000) return absl::StrCat(number);
  return absl::StrCat(number / 1000, ",", absl::Dec(number % 1000, absl::kZeroPad3));
}

std::string InMebibytes(size_t bytes) { return absl::StrCat(bytes >> 20, " MiB"); }

std::string Counted(size_t count, string_view noun) {
  return absl::StrCat(count, " ", noun, count == 1 ? "" : "s");
}

}  // namespace tfconfig
