#include "engine/builds/cmake/pattern.h"

#include <re2/re2.h>

#include <algorithm>
#include <deque>
#include <memory>
#include <mutex>
#include <utility>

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

// Loops try one pattern on many texts, and to compile it is most of the work. MinGW frees the
// memory of a thread_local before it runs its destructor, so all threads share the latest few.
std::shared_ptr<const RE2> Compiled(const std::string& pattern, Budget& budget) {
  thread_local size_t paid_for = 0;
  const size_t hash = std::hash<std::string>()(pattern);
  if (std::exchange(paid_for, hash) != hash) budget.Spend((10 + pattern.size()) * 20);

  constexpr size_t kKept = 8;
  static std::mutex mutex;
  static std::deque<std::shared_ptr<const RE2>> latest;
  const std::string translated = ForRe2(pattern);
  const std::scoped_lock lock(mutex);
  for (const std::shared_ptr<const RE2>& compiled : latest) {
    if (compiled->pattern() == translated) return compiled;
  }
  RE2::Options options(RE2::Latin1);
  options.set_dot_nl(true);
  options.set_log_errors(false);
  if (latest.size() == kKept) latest.pop_back();
  return latest.emplace_front(std::make_shared<const RE2>(translated, options));
}

}  // namespace

std::optional<bool> Matches(const std::string& text, const std::string& pattern, Budget& budget) {
  budget.Spend((10 + pattern.size()) * (1 + text.size() / 8));
  const std::shared_ptr<const RE2> compiled = Compiled(pattern, budget);
  return compiled->ok() ? std::optional(RE2::PartialMatch(text, *compiled)) : std::nullopt;
}

std::optional<std::string> Replaced(std::string text, const std::string& pattern,
                                    const std::string& replacement, Budget& budget) {
  budget.Spend((10 + pattern.size() + replacement.size()) * (1 + text.size()));
  const std::shared_ptr<const RE2> compiled = Compiled(pattern, budget);
  std::string fault;
  if (!compiled->ok() || !compiled->CheckRewriteString(replacement, &fault)) return std::nullopt;
  RE2::GlobalReplace(&text, *compiled, replacement);
  return text;
}

}  // namespace tfconfig::cmake
