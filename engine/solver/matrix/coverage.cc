#include "engine/solver/matrix/coverage.h"

#include <algorithm>

namespace tfconfig::matrix {
namespace {

void SetBoth(std::vector<ValueSet>& partners, Value a, Value b, bool is_in) {
  if (is_in) {
    partners[a].Add(b);
    partners[b].Add(a);
  } else {
    partners[a].Remove(b);
    partners[b].Remove(a);
  }
}

}  // namespace

Coverage::Coverage(Space& space) {
  const int count = 2 * space.choice_count();
  counted_ = ValueSet(count);
  for (Value value = 0; value < count; ++value) {
    // That a platform is not the one is no value of a row.
    const bool is_value = VariableOf(value) < space.feature_count() || value % 2 == 1;
    if (is_value && !space.values().Has(Opposite(value))) counted_.Add(value);
  }
  wanted_.assign(count, ValueSet(count));
  single_ = wanted_;
  counted_.ForEach([&](Value value) { wanted_[value] = counted_; });
  counted_.ForEach([&](Value value) {
    space.Assume(value);
    for (const Value implied : space.trail()) {
      if (implied < count) SetBoth(wanted_, value, Opposite(implied), false);
    }
    space.Clear();
  });
  missing_ = wanted_;
  for (Value value = 0; value < count; ++value) {
    missing_counts_.push_back(wanted_[value].CountShared(counted_));
    missing_count_ += missing_counts_.back() + (wanted_[value].Has(value) ? 1 : 0);
  }
  missing_count_ /= 2;
  row_counts_.resize(static_cast<size_t>(count) * (count + 1) / 2);
}

void Coverage::SetMissing(Value a, Value b, bool is_missing) {
  const int change = is_missing ? 1 : -1;
  SetBoth(missing_, a, b, is_missing);
  missing_count_ += change;
  missing_counts_[a] += change;
  if (a != b) missing_counts_[b] += change;
}

void Coverage::Forget(Pair pair) {
  SetBoth(wanted_, pair.first, pair.second, false);
  SetMissing(pair.first, pair.second, false);
}

void Coverage::Count(Value a, Value b, int change) {
  const size_t high = std::max(a, b);
  uint16_t& rows = row_counts_[high * (high + 1) / 2 + std::min(a, b)];
  const int before = rows;
  rows = static_cast<uint16_t>(before + change);
  if (before == 0 || rows == 0) SetMissing(a, b, rows == 0);
  if (before == 1 || rows == 1) SetBoth(single_, a, b, rows == 1);
}

void Coverage::CountAll(const Row& row, int change) {
  Row earlier(value_count());
  counted_.ForEachShared(row, [&](Value a) {
    earlier.Add(a);
    wanted_[a].ForEachShared(earlier, [&](Value b) { Count(a, b, change); });
  });
}

void Coverage::Add(const Row& row) { CountAll(row, 1); }

void Coverage::Remove(const Row& row) { CountAll(row, -1); }

void Coverage::Change(Row& row, const std::vector<Value>& values) {
  const auto count = [&](Value a, int change) {
    if (a < value_count()) wanted_[a].ForEachShared(row, [&](Value b) { Count(a, b, change); });
  };
  for (const Value value : values) {
    count(Opposite(value), -1);
    row.Remove(Opposite(value));
  }
  for (const Value value : values) {
    row.Add(value);
    count(value, 1);
  }
}

int Coverage::Gain(Row& row, const std::vector<Value>& values) const {
  int gain = 0;
  for (const Value value : values) {
    if (value < value_count()) gain -= single_[Opposite(value)].CountShared(row);
    row.Remove(Opposite(value));
  }
  for (const Value value : values) {
    row.Add(value);
    if (value < value_count() && missing_counts_[value] > 0) {
      gain += missing_[value].CountShared(row);
    }
  }
  for (const Value value : values) {
    row.Remove(value);
    row.Add(Opposite(value));
  }
  return gain;
}

int Coverage::OwnPairs(const Row& row) const {
  int count = 0;
  counted_.ForEachShared(row, [&](Value value) { count += single_[value].CountShared(row); });
  return count;
}

Pair Coverage::PickMissing(unsigned draw) const {
  // Each pair is listed under both its values, or once if they are the same.
  auto rest = static_cast<int64_t>(draw) % (2 * missing_count_);
  Value a = 0;
  for (; rest >= missing_counts_[a]; a = (a + 1) % value_count()) rest -= missing_counts_[a];
  Pair pair;
  missing_[a].ForEach([&](Value b) {
    if (rest-- == 0) pair = {a, b};
  });
  return pair;
}

}  // namespace tfconfig::matrix
