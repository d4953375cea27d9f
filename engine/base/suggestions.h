// Suggestions for misspelt names.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/base/text.h"

namespace tfconfig {

// The first of the candidates nearest to `word`, if it is near enough to be what was meant.
std::optional<std::string> NearestSpelling(string_view word,
                                           const std::vector<std::string>& candidates);

// "did you mean 'cuda'?", or `otherwise` when no candidate is near.
std::string DidYouMean(string_view word, const std::vector<std::string>& candidates,
                       string_view otherwise);

// DidYouMean with a bound on its work: one file can hold thousands of unknown names, and thousands
// more to compare each with.
class Speller {
 public:
  // Gives `otherwise` once the work is spent.
  std::string Suggest(string_view word, const std::vector<std::string>& candidates,
                      string_view otherwise);

 private:
  static constexpr size_t kMaxLetterPairs = 30'000'000;
  size_t letter_pairs_left_ = kMaxLetterPairs;
};

}  // namespace tfconfig
