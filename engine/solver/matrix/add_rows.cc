#include <algorithm>
#include <numeric>
#include <optional>

#include "absl/strings/str_cat.h"
#include "engine/base/budget.h"
#include "engine/solver/matrix/coverage.h"

namespace tfconfig::matrix {
namespace {

constexpr char kAdvice[] =
    "name fewer platforms with --platform, or give --catalogue a file with fewer features";

// Those that lack the most pairs come first.
std::vector<Pick> ByNeed(const Coverage& coverage) {
  std::vector<Pick> picks(coverage.pick_count());
  std::iota(picks.begin(), picks.end(), 0);
  std::ranges::sort(picks, {},
                    [&](Pick pick) { return std::pair(-coverage.MissingCount(pick), pick); });
  return picks;
}

// A missing pair that can hold. Those that turn out not to are forgotten.
std::optional<Pair> FindSeed(Space& space, Coverage& coverage, const std::vector<Pick>& by_need) {
  for (const Pick a : by_need) {
    if (coverage.MissingCount(a) == 0) continue;
    for (const Pick b : by_need) {
      if (!coverage.MissingWith(a).Has(b)) continue;
      if (space.CanHold(a, b)) return Pair{a, b};
      coverage.Forget({a, b});
    }
  }
  return std::nullopt;
}

// Sets a value that completes missing pairs, or else starts one.
void ChooseIfUseful(Space& space, const Coverage& coverage, Pick pick) {
  const int gain = coverage.MissingWith(pick).CountShared(space.picks());
  const int other_gain = coverage.MissingWith(Opposite(pick)).CountShared(space.picks());
  if (gain > 0 || other_gain > 0) return space.Choose(gain >= other_gain ? pick : Opposite(pick));
  std::optional<Pick> partner;
  coverage.MissingWith(pick).ForEach([&](Pick other) {
    if (!partner && space.IsOpen(other)) partner = other;
  });
  if (!partner) return;
  space.Choose(pick);
  if (space.picks().Has(pick)) space.Choose(*partner);
}

Row BuildRow(Space& space, const Coverage& coverage, Pair seed, const std::vector<Pick>& by_need) {
  space.Choose(seed.first);
  space.Choose(seed.second);
  const auto is_open = [&](Pick pick) { return space.IsOpen(pick); };
  // A dead end opens variables again.
  while (std::ranges::any_of(by_need, is_open)) {
    for (const Pick pick : by_need) {
      if (is_open(pick)) ChooseIfUseful(space, coverage, pick);
    }
    for (const Pick pick : by_need) space.Choose(pick);
  }
  Row row = space.picks();
  space.Clear();
  return row;
}

}  // namespace

void CheckRowCount(const Space& space, size_t count) {
  const size_t most =
      std::min(caps::kMatrixRows, caps::kMatrixCells / std::max(space.atom_count(), 1));
  if (count > most)
    throw PastCap{
        {{}, absl::StrCat("covering all pairs takes more than ", most, " rows"), kAdvice}};
}

void AddRows(Space& space, Coverage& coverage, std::vector<Row>& rows) {
  space.budget() = {caps::kMatrixSteps, "covering all pairs takes", kAdvice};
  while (true) {
    const std::vector<Pick> by_need = ByNeed(coverage);
    const std::optional<Pair> seed = FindSeed(space, coverage, by_need);
    if (!seed) return;
    CheckRowCount(space, rows.size() + 1);
    rows.push_back(BuildRow(space, coverage, *seed, by_need));
    coverage.Add(rows.back());
  }
}

}  // namespace tfconfig::matrix
