// Suggestions for misspelt names, with a bound on their work: one file can hold thousands of
// unknown names, and thousands more to compare each with.
#pragma once

#include <algorithm>

#include "engine/base/spelling.h"

namespace tfconfig::bazel {

class Speller {
 public:
  // Gives `otherwise` once the work is spent.
  std::string Suggest(string_view word, const std::vector<std::string>& candidates,
                      string_view otherwise) {
    const size_t length = std::min(word.size(), kMaxLetterPairs);
    if (length * length > letter_pairs_left_ / (1 + candidates.size()) || word.empty())
      return std::string(otherwise);
    letter_pairs_left_ -= length * length * candidates.size();
    return DidYouMean(word, candidates, otherwise);
  }

 private:
  static constexpr size_t kMaxLetterPairs = 30'000'000;
  size_t letter_pairs_left_ = kMaxLetterPairs;
};

}  // namespace tfconfig::bazel
