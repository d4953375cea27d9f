// A tabu search: each step puts one missing pair into the row where that costs the least.
#include <algorithm>
#include <optional>
#include <random>

#include "engine/solver/matrix/coverage.h"

namespace tfconfig::matrix {
namespace {

// Effort is counted, never timed, so that every machine stops at the same rows.
constexpr int64_t kWorkForAVariable = 100'000;
constexpr int64_t kWorkInAll = 300'000'000;
constexpr int64_t kStepsForAVariable = 100;  // To win one row.

// For so many steps, a value that was changed stays.
constexpr int kTabuSteps = 10;
// A row with half of the pair is nearly always the cheapest, so others are tried only this often.
constexpr int kStepsBetweenWideLooks = 8;

class Shrinker {
 public:
  // NOLINTNEXTLINE(bugprone-random-generator-seed): the rows must be the same in every run.
  Shrinker(Space& space, Coverage coverage, std::vector<Row> rows, size_t kept)
      : space_(space),
        coverage_(std::move(coverage)),
        rows_(std::move(rows)),
        kept_(kept),
        changed_at_(rows_.size(), std::vector<int64_t>(space.choice_count(), -kTabuSteps)) {}

  std::vector<Row> Run() {
    std::vector<Row> best;
    // A row that could be dropped has no pairs to move, so the last best has none such.
    try {
      do {
        best = rows_;
      } while (RemoveLeastUsefulRow() && Recover());
    } catch (const PastCap&) {
      return best;
    }
    return best;
  }

 private:
  struct Move {
    size_t row;
    std::vector<Pick> picks;
    int gain;
  };

  bool RemoveLeastUsefulRow() {
    if (rows_.size() == kept_) return false;
    std::vector<int> own_pairs;
    for (size_t i = kept_; i < rows_.size(); ++i) own_pairs.push_back(coverage_.OwnPairs(rows_[i]));
    const auto index =
        std::ranges::min_element(own_pairs) - own_pairs.begin() + static_cast<int>(kept_);
    coverage_.Remove(rows_[index]);
    rows_.erase(rows_.begin() + index);
    changed_at_.erase(changed_at_.begin() + index);
    return true;
  }

  bool Recover() {
    const int64_t last_step = step_ + kStepsForAVariable * space_.choice_count();
    while (coverage_.missing_count() > 0) {
      if (++step_ > last_step) return false;
      const std::optional<Move> move = BestMove(coverage_.PickMissing(random_()));
      if (!move) continue;
      coverage_.Change(rows_[move->row], move->picks);
      for (const Pick pick : move->picks) {
        if (pick < coverage_.pick_count()) changed_at_[move->row][VariableOf(pick)] = step_;
      }
      space_.budget().Spend(move->picks.size() * space_.choice_count() / 2);
    }
    return true;
  }

  std::optional<Move> BestMove(Pair pair) {
    std::optional<Move> best;
    std::vector<Pick> picks;
    unsigned ties = 0;
    for (size_t row = kept_; row < rows_.size(); ++row) {
      const bool has_half = rows_[row].Has(pair.first) || rows_[row].Has(pair.second);
      if (!has_half && step_ % kStepsBetweenWideLooks != 0) continue;
      if (!FindChanges(row, pair, picks)) continue;
      const int gain = coverage_.Gain(rows_[row], picks);
      space_.budget().Spend(picks.size() * (1 + space_.choice_count() / 128));
      if (best && gain < best->gain) continue;
      ties = best && gain == best->gain ? ties + 1 : 1;
      if (random_() % ties == 0) best = Move{row, picks, gain};
    }
    return best;
  }

  // The values that the row needs in order to have the pair and stay valid.
  bool FindChanges(size_t index, Pair pair, std::vector<Pick>& picks) {
    const Row& row = rows_[index];
    const bool is_valid =
        space_.Assume(pair.first) && space_.Assume(pair.second) && space_.Mend(row, random_());
    picks.clear();
    for (const Pick pick : space_.trail()) {
      if (!row.Has(pick)) picks.push_back(pick);
    }
    space_.Clear();
    return is_valid && std::ranges::none_of(picks, [&](Pick pick) {
             return pick < coverage_.pick_count() &&
                    step_ - changed_at_[index][VariableOf(pick)] <= kTabuSteps;
           });
  }

  Space& space_;
  Coverage coverage_;
  std::vector<Row> rows_;
  size_t kept_;
  std::vector<std::vector<int64_t>> changed_at_;  // By row and variable: the step.
  int64_t step_ = 0;
  std::minstd_rand random_;  // The standard fixes its numbers, unlike those of a distribution.
};

}  // namespace

std::vector<Row> FewerRows(Space& space, Coverage coverage, std::vector<Row> rows, size_t kept) {
  space.budget() = {std::min(kWorkInAll, kWorkForAVariable * space.choice_count()), "it takes"};
  return Shrinker(space, std::move(coverage), std::move(rows), kept).Run();
}

}  // namespace tfconfig::matrix
