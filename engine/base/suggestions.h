// Suggestions for misspelt names.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/base/budget.h"

namespace tfconfig {

// The first of the candidates nearest to `word`, if it is near enough to be what was meant.
std::optional<std::string> NearestName(string_view word,
                                       const std::vector<std::string>& candidates);

// The one candidate that `word` is surely a slip of the finger for: it differs in letter case, or
// by one letter that is wrong, extra, missing or swapped. Names that differ in a digit are
// relatives, and so are those that differ in a run of letters that is shorter than given.
std::optional<std::string> NearMiss(string_view word, const std::vector<std::string>& candidates,
                                    size_t shortest_part = 3);

// For names among which short parts differ on purpose, as those of files and targets do.
inline constexpr size_t kLongPart = 5;

// Whether a near miss is sure enough to be mended. WITH_GZIP may have been meant, beside WITH_ZIP.
inline bool IsSureSlip(string_view word, const std::string& meant) {
  return NearMiss(word, {meant}, kLongPart).has_value();
}

// "did you mean 'cuda'?", or `otherwise` when no candidate is near.
std::string DidYouMean(string_view word, const std::vector<std::string>& candidates,
                       string_view otherwise);

// DidYouMean with a bound on its work: one file can hold thousands of unknown names, and thousands
// more to compare each with.
class Suggester {
 public:
  // These find nothing once the work is spent.
  std::optional<std::string> Nearest(string_view word, const std::vector<std::string>& candidates);
  std::string Suggest(string_view word, const std::vector<std::string>& candidates,
                      string_view otherwise);

 private:
  Budget budget_{caps::kLetterPairs, "comparing names takes"};
};

}  // namespace tfconfig
