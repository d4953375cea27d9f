#include "engine/builds/cmake/pattern.h"

#include <re2/re2.h>

#include <algorithm>

namespace tfconfig::cmake {
namespace {

// To CMake a brace is a plain character, and so is whatever follows a backslash. Inside brackets,
// the backslash itself is one.
std::string ForRe2(const std::string& pattern) {
  std::string result;
  for (size_t i = 0; i < pattern.size(); ++i) {
    if (pattern[i] == '[') {
      const size_t end =
          std::min(pattern.find(']', i + (pattern[i + 1] == '^' ? 3 : 2)), pattern.size());
      for (result += '['; ++i < end; result += pattern[i]) {
        if (pattern[i] == '\\' || pattern[i] == '[') result += '\\';
      }
      result += pattern.substr(end, 1);
    } else if (pattern[i] == '{' || (pattern[i] == '\\' && i + 1 < pattern.size())) {
      if (pattern[i] == '\\') ++i;
      result += RE2::QuoteMeta(pattern.substr(i, 1));
    } else {
      result += pattern.substr(i, 1);
    }
  }
  return result;
}

}  // namespace

std::optional<bool> Matches(const std::string& text, const std::string& pattern, Budget& budget) {
  // Loops try one pattern on many texts, and to compile it is most of the work.
  thread_local std::string last_pattern;
  thread_local std::optional<RE2> compiled;
  budget.Spend((10 + pattern.size()) * (1 + text.size() / 8));
  if (!compiled || pattern != last_pattern) {
    budget.Spend((10 + pattern.size()) * 20);
    RE2::Options options(RE2::Latin1);
    options.set_dot_nl(true);
    options.set_log_errors(false);
    compiled.emplace(ForRe2(pattern), options);
    last_pattern = pattern;
  }
  return compiled->ok() ? std::optional(RE2::PartialMatch(text, *compiled)) : std::nullopt;
}

}  // namespace tfconfig::cmake
