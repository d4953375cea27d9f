// Which pairs of values some rows hold, and which they still should.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "engine/solver/matrix/space.h"

namespace tfconfig::matrix {

using Pair = std::pair<Value, Value>;

// A value also forms a pair with itself, so that a lone platform gets its row.
class Coverage {
 public:
  // Starts without rows. It wants each pair of feature values and platforms, except those that
  // plainly cannot hold; Forget takes out the rest.
  explicit Coverage(Space& space);

  int value_count() const { return static_cast<int>(wanted_.size()); }
  int64_t missing_count() const { return missing_count_; }
  int MissingCount(Value value) const { return missing_counts_[value]; }
  const ValueSet& MissingWith(Value value) const { return missing_[value]; }
  void Forget(Pair pair);

  void Add(const Row& row);
  void Remove(const Row& row);

  // For a row that was added: puts in each of `values` in place of its opposite.
  void Change(Row& row, const std::vector<Value>& values);

  // By how much that would lower missing_count(). The row is as before when it returns.
  int Gain(Row& row, const std::vector<Value>& values) const;

  // Zero if, and only if, the row has no pair that all others lack. Most such pairs count twice.
  int OwnPairs(const Row& row) const;

  // One of the missing pairs, of which there must be some.
  Pair PickMissing(unsigned draw) const;

 private:
  void Count(Value a, Value b, int change);
  void SetMissing(Value a, Value b, bool is_missing);
  void CountAll(const Row& row, int change);

  ValueSet counted_;
  // By value, the others with which it forms a pair that is wanted, in no row, or in just one.
  std::vector<ValueSet> wanted_;
  std::vector<ValueSet> missing_;
  std::vector<ValueSet> single_;
  std::vector<uint16_t> row_counts_;  // By pair.
  std::vector<int> missing_counts_;
  int64_t missing_count_ = 0;
};

}  // namespace tfconfig::matrix
