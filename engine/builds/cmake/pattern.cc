#include "engine/builds/cmake/pattern.h"

#include <regex.h>

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"

namespace tfconfig::cmake {
namespace {

constexpr size_t kMaxLength = 500;  // Of either.
constexpr int kMaxDoublings = 8;

// CMake has no counted repeats, back-references or classes such as \w. POSIX would read them.
bool MeansTheSameInPosix(const std::string& pattern) {
  const auto is_extension = [](char c, char next) {
    return c == '\\' && (absl::ascii_isalnum(next) || absl::StrContains("<>`'", next));
  };
  return !absl::StrContains(pattern, '{') &&
         std::ranges::adjacent_find(pattern, is_extension) == pattern.end();
}

// What regcomp may double its work for: a repeat of more than one character, or two anchors.
int DoublingsIn(const std::string& pattern) {
  int repeats = 0;
  int anchors = 0;
  char before = ' ';
  for (const char c : pattern) {
    if (absl::StrContains("*+?", c) && absl::StrContains(")*+?", before)) ++repeats;
    if (c == '$' || (c == '^' && before != '[')) ++anchors;
    before = c;
  }
  return repeats + anchors / 2;
}

}  // namespace

std::optional<bool> Matches(const std::string& text, const std::string& pattern, Budget& budget) {
  if (std::max(text.size(), pattern.size()) > kMaxLength || !MeansTheSameInPosix(pattern))
    return std::nullopt;
  const int doublings = DoublingsIn(pattern);
  if (doublings > kMaxDoublings) return std::nullopt;
  const size_t states = (10 + pattern.size()) << doublings;
  if (!budget.Spend(states * (2 + text.size() / 8 + states / 256))) return std::nullopt;
  regex_t compiled;
  if (regcomp(&compiled, pattern.c_str(), REG_EXTENDED | REG_NOSUB) != 0) return std::nullopt;
  const bool matches = regexec(&compiled, text.c_str(), 0, nullptr, 0) == 0;
  regfree(&compiled);
  return matches;
}

}  // namespace tfconfig::cmake
