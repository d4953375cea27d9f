#include "engine/base/suggestions.h"

#include <algorithm>
#include <cstdlib>
#include <numeric>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"

namespace tfconfig {
namespace {

// Edits that turn one word into the other, ignoring case. Swapping two neighbours is one edit.
int EditDistance(string_view from, string_view to) {
  const auto same = [&](size_t i, size_t j) {
    return absl::ascii_tolower(from[i]) == absl::ascii_tolower(to[j]);
  };
  std::vector<int> before_last(to.size() + 1);
  std::vector<int> last(to.size() + 1);
  std::vector<int> row(to.size() + 1);
  std::iota(last.begin(), last.end(), 0);
  for (size_t i = 0; i < from.size(); ++i) {
    row[0] = last[0] + 1;
    for (size_t j = 0; j < to.size(); ++j) {
      row[j + 1] = std::min({row[j] + 1, last[j + 1] + 1, last[j] + (same(i, j) ? 0 : 1)});
      if (i > 0 && j > 0 && same(i, j - 1) && same(i - 1, j)) {
        row[j + 1] = std::min(row[j + 1], before_last[j - 1] + 1);
      }
    }
    before_last.swap(last);
    last.swap(row);
  }
  return last.back();
}

// The length of the run of letters and digits around an offset.
size_t PartLength(string_view name, size_t offset) {
  const auto* const start = std::find_if_not(std::make_reverse_iterator(name.begin() + offset),
                                             name.rend(), absl::ascii_isalnum)
                                .base();
  return std::find_if_not(name.begin() + offset, name.end(), absl::ascii_isalnum) - start;
}

bool IsSlipFor(string_view word, string_view meant, size_t shortest_part) {
  constexpr size_t kShortest = 5;
  if (absl::EqualsIgnoreCase(word, meant)) return true;
  const size_t first = std::ranges::mismatch(word, meant).in1 - word.begin();
  const size_t part = std::max(PartLength(word, first), PartLength(meant, first));
  if (std::max(word.size(), meant.size()) < kShortest) return false;
  word.remove_prefix(first);
  meant.remove_prefix(first);
  while (!word.empty() && !meant.empty() && word.back() == meant.back()) {
    word.remove_suffix(1);
    meant.remove_suffix(1);
  }
  const std::string both = absl::StrCat(word, meant);
  if (std::ranges::any_of(both, absl::ascii_isdigit)) return false;
  if (word.size() == 2 && meant.size() == 2) return word[0] == meant[1] && word[1] == meant[0];
  return word.size() <= 1 && meant.size() <= 1 &&
         (part >= shortest_part || std::ranges::none_of(both, absl::ascii_isalpha));
}

}  // namespace

std::optional<std::string> NearMiss(string_view word, const std::vector<std::string>& candidates,
                                    size_t shortest_part) {
  std::optional<std::string> meant;
  for (const std::string& candidate : candidates) {
    if (std::abs(std::ssize(candidate) - std::ssize(word)) > 1 ||
        !IsSlipFor(word, candidate, shortest_part))
      continue;
    if (candidate == word || (meant && meant != candidate)) return std::nullopt;
    meant = candidate;
  }
  return meant;
}

std::optional<std::string> NearestName(string_view word,
                                       const std::vector<std::string>& candidates) {
  constexpr size_t kLongestWord = 100;  // The time goes with the square of the length.
  if (word.size() > kLongestWord) return std::nullopt;
  std::optional<std::string> nearest;
  int most = std::min(3, static_cast<int>(word.size() + 1) / 3);
  for (const std::string& candidate : candidates) {
    if (std::abs(std::ssize(candidate) - std::ssize(word)) > most) continue;
    const int distance = EditDistance(word, candidate);
    if (distance > most) continue;
    nearest = candidate;
    most = distance - 1;
  }
  return nearest;
}

std::string DidYouMean(string_view word, const std::vector<std::string>& candidates,
                       string_view otherwise) {
  const std::optional<std::string> nearest = NearestName(word, candidates);
  return nearest ? absl::StrCat("did you mean '", *nearest, "'?") : std::string(otherwise);
}

std::optional<std::string> Suggester::Nearest(string_view word,
                                              const std::vector<std::string>& candidates) {
  const size_t pairs = word.size() * word.size();
  if (word.empty() || pairs > budget_.left() / (1 + candidates.size())) return std::nullopt;
  budget_.Spend(pairs * candidates.size());
  return NearestName(word, candidates);
}

std::string Suggester::Suggest(string_view word, const std::vector<std::string>& candidates,
                               string_view otherwise) {
  const std::optional<std::string> nearest = Nearest(word, candidates);
  return nearest ? DidYouMean(word, {*nearest}, otherwise) : std::string(otherwise);
}

}  // namespace tfconfig
