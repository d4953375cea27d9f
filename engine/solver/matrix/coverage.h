// Which pairs of values some rows hold, and which they still should.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "engine/solver/matrix/space.h"

namespace tfconfig::matrix {

using Pair = std::pair<Pick, Pick>;

// A value also forms a pair with itself, so that a lone platform gets its row.
class Coverage {
 public:
  // Starts without rows. It wants each pair of feature values and platforms, except those that
  // plainly cannot hold; Forget takes out the rest.
  explicit Coverage(Space& space);

  int pick_count() const { return static_cast<int>(wanted_.size()); }
  int64_t missing_count() const { return missing_count_; }
  int MissingCount(Pick pick) const { return missing_counts_[pick]; }
  const PickSet& MissingWith(Pick pick) const { return missing_[pick]; }
  void Forget(Pair pair);

  void Add(const Row& row);
  void Remove(const Row& row);

  // For a row that was added: puts in each of `values` in place of its opposite.
  void Change(Row& row, const std::vector<Pick>& picks);

  // By how much that would lower missing_count(). The row is as before when it returns.
  int Gain(Row& row, const std::vector<Pick>& picks) const;

  // Zero if, and only if, the row has no pair that all others lack. Most such pairs count twice.
  int OwnPairs(const Row& row) const;

  // One of the missing pairs, of which there must be some.
  Pair PickMissing(unsigned draw) const;

 private:
  void Count(Pick a, Pick b, int change);
  void SetMissing(Pick a, Pick b, bool is_missing);
  void CountAll(const Row& row, int change);

  PickSet counted_;
  // By value, the others with which it forms a pair that is wanted, in no row, or in just one.
  std::vector<PickSet> wanted_;
  std::vector<PickSet> missing_;
  std::vector<PickSet> single_;
  std::vector<uint16_t> row_counts_;  // By pair.
  std::vector<int> missing_counts_;
  int64_t missing_count_ = 0;
};

// Throws PastCap if a search may not hold that many rows.
void CheckRowCount(const Space& space, size_t count);

// Adds rows, each with as many missing pairs as a greedy choice finds, until none is missing.
void AddRows(Space& space, Coverage& coverage, std::vector<Row>& rows);

// Takes one row out after another, and moves its pairs into the rest, for as long as that works.
// The first `kept` rows stay as they are; none of the others can then be dropped.
std::vector<Row> FewerRows(Space& space, Coverage coverage, std::vector<Row> rows, size_t kept);

}  // namespace tfconfig::matrix
