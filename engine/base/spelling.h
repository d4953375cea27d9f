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

}  // namespace tfconfig
