#include <algorithm>
#include <numeric>
#include <optional>

#include "absl/strings/str_cat.h"
#include "engine/base/budget.h"
#include "engine/solver/matrix/search.h"

namespace tfconfig::matrix {
namespace {

constexpr char kAdvice[] =
    "name fewer platforms with --platform, or give --catalogue a file with fewer features";

// Those that lack the most pairs come first.
std::vector<Value> ByNeed(const Coverage& coverage) {
  std::vector<Value> values(coverage.value_count());
  std::iota(values.begin(), values.end(), 0);
  std::ranges::sort(values, {},
                    [&](Value value) { return std::pair(-coverage.MissingCount(value), value); });
  return values;
}

// A missing pair that can hold. Those that turn out not to are forgotten.
std::optional<Pair> FindSeed(Space& space, Coverage& coverage, const std::vector<Value>& by_need) {
  for (const Value a : by_need) {
    if (coverage.MissingCount(a) == 0) continue;
    for (const Value b : by_need) {
      if (!coverage.MissingWith(a).Has(b)) continue;
      if (space.CanHold(a, b)) return Pair{a, b};
      coverage.Forget({a, b});
    }
  }
  return std::nullopt;
}

// Sets a value that completes missing pairs, or else starts one.
void ChooseIfUseful(Space& space, const Coverage& coverage, Value value) {
  const int gain = coverage.MissingWith(value).CountShared(space.values());
  const int other_gain = coverage.MissingWith(Opposite(value)).CountShared(space.values());
  if (gain > 0 || other_gain > 0) return space.Choose(gain >= other_gain ? value : Opposite(value));
  std::optional<Value> partner;
  coverage.MissingWith(value).ForEach([&](Value other) {
    if (!partner && space.IsOpen(other)) partner = other;
  });
  if (!partner) return;
  space.Choose(value);
  if (space.values().Has(value)) space.Choose(*partner);
}

Row BuildRow(Space& space, const Coverage& coverage, Pair seed, const std::vector<Value>& by_need) {
  space.Choose(seed.first);
  space.Choose(seed.second);
  const auto is_open = [&](Value value) { return space.IsOpen(value); };
  // A dead end opens variables again.
  while (std::ranges::any_of(by_need, is_open)) {
    for (const Value value : by_need) {
      if (is_open(value)) ChooseIfUseful(space, coverage, value);
    }
    for (const Value value : by_need) space.Choose(value);
  }
  Row row = space.values();
  space.Clear();
  return row;
}

}  // namespace

void CheckRowCount(const Space& space, size_t count) {
  const size_t most =
      std::min(caps::kMatrixRows, caps::kMatrixCells / std::max(space.feature_count(), 1));
  if (count > most)
    throw PastCap{
        {{}, absl::StrCat("covering all pairs takes more than ", most, " rows"), kAdvice}};
}

void AddRows(Space& space, Coverage& coverage, std::vector<Row>& rows) {
  space.budget() = {caps::kMatrixSteps, "covering all pairs takes", kAdvice};
  while (true) {
    const std::vector<Value> by_need = ByNeed(coverage);
    const std::optional<Pair> seed = FindSeed(space, coverage, by_need);
    if (!seed) return;
    CheckRowCount(space, rows.size() + 1);
    rows.push_back(BuildRow(space, coverage, *seed, by_need));
    coverage.Add(rows.back());
  }
}

}  // namespace tfconfig::matrix
