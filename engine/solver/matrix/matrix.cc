#include "engine/solver/matrix/matrix.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "engine/base/budget.h"
#include "engine/solver/matrix/coverage.h"

namespace tfconfig {
namespace {

using matrix::PickOf;
using matrix::Row;

// Sets a switch only where auto would give the other value.
Configuration WithFewestSwitches(const Catalogue& catalogue, Platform platform, const Row& row) {
  Configuration result{platform, std::vector<Switch>(catalogue.atom_count(), Switch::kAuto)};
  for (AtomId id = 0; id < catalogue.atom_count(); ++id) {
    result.enabled.push_back(row.Has(PickOf(id, true)));
  }
  const auto is_wanted = [&](AtomId id) {
    return Holds(catalogue, catalogue.atom(id).default_on.condition, result);
  };
  // These come first, as a rival that is switched on saves switching a feature off.
  for (AtomId id = 0; id < catalogue.atom_count(); ++id) {
    if (result.enabled[id] && !is_wanted(id)) result.switches[id] = Switch::kOn;
  }
  for (AtomId id = 0; id < catalogue.atom_count(); ++id) {
    if (!result.enabled[id] && !catalogue.atom(id).is_of_selection() &&
        Holds(catalogue, catalogue.atom(id).meaning.is_on_by_default, result)) {
      result.switches[id] = Switch::kOff;
    }
  }
  return result;
}

}  // namespace

std::vector<Configuration> CoverPairs(const Catalogue& catalogue,
                                      const std::vector<Platform>& platforms,
                                      const std::vector<Configuration>& given) {
  if (catalogue.atom_count() > caps::kMatrixFeatures) {
    throw PastCap{{catalogue.atom(caps::kMatrixFeatures).location,
                   absl::StrCat("a matrix covers at most ", InFigures(caps::kMatrixFeatures),
                                " features, probes and values, and this is one more"),
                   "give --catalogue a file that includes a part of them"}};
  }
  matrix::Space space(catalogue, platforms);
  CheckRowCount(space, given.size());
  matrix::Coverage coverage(space);
  std::vector<Row> rows;
  for (const Configuration& configuration : given) {
    const auto index = std::ranges::find(platforms, configuration.platform) - platforms.begin();
    Row& row = rows.emplace_back(coverage.pick_count());
    row.Add(space.PlatformPick(static_cast<int>(index)));
    for (AtomId id = 0; id < catalogue.atom_count(); ++id) {
      row.Add(PickOf(id, configuration.enabled[id]));
    }
    coverage.Add(row);
  }
  AddRows(space, coverage, rows);
  rows = FewerRows(space, std::move(coverage), std::move(rows), given.size());

  std::vector<Configuration> added;
  for (int i = 0; i < std::ssize(platforms); ++i) {
    for (size_t row = given.size(); row < rows.size(); ++row) {
      if (!rows[row].Has(space.PlatformPick(i))) continue;
      added.push_back(WithFewestSwitches(catalogue, platforms[i], rows[row]));
    }
  }
  return added;
}

}  // namespace tfconfig
