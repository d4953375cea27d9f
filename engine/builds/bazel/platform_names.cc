#include "engine/builds/bazel/platform_names.h"

#include <algorithm>

#include "absl/strings/str_cat.h"

namespace tfconfig::bazel {

Platform PlatformInWords(const PlatformTable& table, string_view name) {
  const std::vector<std::string> words = WordsOf(name);
  const auto find = [&](const std::vector<PlatformPart>& parts) {
    for (size_t i = 0; i < words.size(); ++i) {
      const std::string pair =
          i + 1 < words.size() ? absl::StrCat(words[i], "_", words[i + 1]) : "";
      if (const std::optional<int> part = FindPart(parts, pair)) return *part;
      if (const std::optional<int> part = FindPart(parts, words[i])) return *part;
    }
    return Platform::kOther;
  };
  return {find(table.systems), find(table.cpus)};
}

bool IsOnlyPlatformWords(const PlatformTable& table, string_view name) {
  return std::ranges::all_of(WordsOf(name), [&](const std::string& word) {
    return FindPart(table.systems, word) || FindPart(table.cpus, word) || word == "32" ||
           word == "64";
  });
}

const PlatformRow* RowWithFlag(const PlatformTable& table, string_view flag) {
  const auto row = std::ranges::find_if(table.rows, [&](const PlatformRow& candidate) {
    return Contains(candidate.bazel_flags, flag);
  });
  return row == table.rows.end() ? nullptr : &*row;
}

}  // namespace tfconfig::bazel
