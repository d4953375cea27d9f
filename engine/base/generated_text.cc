#include "engine/base/generated_text.h"

#include <algorithm>

#include "absl/strings/match.h"

namespace tfconfig {

bool IsGenerated(string_view text) {
  return absl::StrContains(text.substr(0, text.find('\n')), kGeneratedMark);
}

bool GeneratedText::Holds(const SourceFile& file, size_t offset) {
  const auto [entry, is_new] = ranges_.try_emplace(&file);
  if (is_new) {
    const string_view text = file.text();
    if (IsGenerated(text)) entry->second.emplace_back(0, text.size());
    for (size_t at = 0; (at = text.find("tfconfig: begin", at)) != string_view::npos; ++at)
      entry->second.emplace_back(at, text.find("tfconfig: end", at));
  }
  return std::ranges::any_of(entry->second, [&](const auto& range) {
    return range.first <= offset && offset < range.second;
  });
}

}  // namespace tfconfig
