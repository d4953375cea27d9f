#include "engine/solver/matrix/coverage.h"

#include <algorithm>

namespace tfconfig::matrix {
namespace {

void SetBoth(std::vector<PickSet>& partners, Pick a, Pick b, bool is_in) {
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
  counted_ = PickSet(count);
  for (Pick pick = 0; pick < count; ++pick) {
    if (space.IsOfInterest(pick) && !space.picks().Has(Opposite(pick))) counted_.Add(pick);
  }
  wanted_.assign(count, PickSet(count));
  single_ = wanted_;
  counted_.ForEach([&](Pick pick) { wanted_[pick] = counted_; });
  counted_.ForEach([&](Pick pick) {
    space.Assume(pick);
    for (const Pick implied : space.trail()) {
      if (implied < count) SetBoth(wanted_, pick, Opposite(implied), false);
    }
    space.Clear();
  });
  missing_ = wanted_;
  for (Pick pick = 0; pick < count; ++pick) {
    missing_counts_.push_back(wanted_[pick].CountShared(counted_));
    missing_count_ += missing_counts_.back() + (wanted_[pick].Has(pick) ? 1 : 0);
  }
  missing_count_ /= 2;
  row_counts_.resize(static_cast<size_t>(count) * (count + 1) / 2);
}

void Coverage::SetMissing(Pick a, Pick b, bool is_missing) {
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

void Coverage::Count(Pick a, Pick b, int change) {
  const size_t high = std::max(a, b);
  uint16_t& rows = row_counts_[high * (high + 1) / 2 + std::min(a, b)];
  const int before = rows;
  rows = static_cast<uint16_t>(before + change);
  if (before == 0 || rows == 0) SetMissing(a, b, rows == 0);
  if (before == 1 || rows == 1) SetBoth(single_, a, b, rows == 1);
}

void Coverage::CountAll(const Row& row, int change) {
  Row earlier(pick_count());
  counted_.ForEachShared(row, [&](Pick a) {
    earlier.Add(a);
    wanted_[a].ForEachShared(earlier, [&](Pick b) { Count(a, b, change); });
  });
}

void Coverage::Add(const Row& row) { CountAll(row, 1); }

void Coverage::Remove(const Row& row) { CountAll(row, -1); }

void Coverage::Change(Row& row, const std::vector<Pick>& picks) {
  const auto count = [&](Pick a, int change) {
    if (a < pick_count()) wanted_[a].ForEachShared(row, [&](Pick b) { Count(a, b, change); });
  };
  for (const Pick pick : picks) {
    count(Opposite(pick), -1);
    row.Remove(Opposite(pick));
  }
  for (const Pick pick : picks) {
    row.Add(pick);
    count(pick, 1);
  }
}

int Coverage::Gain(Row& row, const std::vector<Pick>& picks) const {
  int gain = 0;
  for (const Pick pick : picks) {
    if (pick < pick_count()) gain -= single_[Opposite(pick)].CountShared(row);
    row.Remove(Opposite(pick));
  }
  for (const Pick pick : picks) {
    row.Add(pick);
    if (pick < pick_count() && missing_counts_[pick] > 0) {
      gain += missing_[pick].CountShared(row);
    }
  }
  for (const Pick pick : picks) {
    row.Remove(pick);
    row.Add(Opposite(pick));
  }
  return gain;
}

int Coverage::OwnPairs(const Row& row) const {
  int count = 0;
  counted_.ForEachShared(row, [&](Pick pick) { count += single_[pick].CountShared(row); });
  return count;
}

Pair Coverage::PickMissing(unsigned draw) const {
  // Each pair is listed under both its values, or once if they are the same.
  auto rest = static_cast<int64_t>(draw) % (2 * missing_count_);
  Pick a = 0;
  for (; rest >= missing_counts_[a]; a = (a + 1) % pick_count()) rest -= missing_counts_[a];
  Pair pair;
  missing_[a].ForEach([&](Pick b) {
    if (rest-- == 0) pair = {a, b};
  });
  return pair;
}

}  // namespace tfconfig::matrix
