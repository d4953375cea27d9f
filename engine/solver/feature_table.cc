#include "engine/solver/feature_table.h"

#include <algorithm>
#include <numeric>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "engine/solver/platform_list.h"

namespace tfconfig {
namespace {

// The columns are those of one OS.
void AddTitles(const Catalogue& catalogue, std::vector<FeatureColumn>& columns) {
  const PlatformTable& table = catalogue.platforms;
  const std::string os = table.OsName(columns[0].platforms[0]);
  const auto size = [](const FeatureColumn& column) { return column.platforms.size(); };
  const auto largest = std::ranges::max_element(columns, {}, size);
  for (FeatureColumn& column : columns) {
    column.title = absl::StrJoin(NamesOf(catalogue, column.platforms), ", ");
  }
  const auto rows = std::ranges::count_if(table.rows, [&](const PlatformRow& row) {
    return row.platform.os == columns[0].platforms[0].os;
  });
  if (std::ssize(largest->platforms) == rows) {
    largest->title = os;
  } else if (columns.size() > 1 && size(*largest) > 1) {
    largest->title = absl::StrCat("other ", os);
    std::rotate(largest, largest + 1, columns.end());
  }
}

std::vector<std::optional<std::string>> ValuesIn(const Catalogue& catalogue,
                                                 const Configuration& solution) {
  auto values = Mapped(catalogue.CommittedSettings(), [&](const Selection* selection) {
    return ValueOf(catalogue, *selection, solution);
  });
  for (const AtomId id : catalogue.AssumedAtoms()) {
    if (solution.enabled[id]) values.emplace_back(catalogue.atom(id).name);
  }
  return values;
}

}  // namespace

std::vector<AtomId> TableRows(const Catalogue& catalogue) {
  std::vector<AtomId> rows(catalogue.size());
  std::iota(rows.begin(), rows.end(), 0);
  for (const Selection* selection : catalogue.CommittedSettings()) {
    if (selection->is_choice()) Append(rows, Mapped(selection->values, &Selection::Value::atom));
  }
  return rows;
}

std::vector<FeatureColumn> FeatureTable(const Catalogue& catalogue, Survey& survey,
                                        const std::vector<Platform>& platforms,
                                        const std::vector<std::optional<Configuration>>& solutions,
                                        bool tells_values) {
  const std::vector<AtomId> rows = TableRows(catalogue);
  std::vector<std::vector<FeatureColumn>> by_os(catalogue.platforms.systems.size());
  for (size_t i = 0; i < platforms.size(); ++i) {
    FeatureColumn column{.platforms = {platforms[i]}, .holds = solutions[i].has_value()};
    for (const AtomId id : rows) {
      const Cell off = survey.IsAvailable(id, platforms[i]) ? Cell::kOff : Cell::kUnavailable;
      column.cells.push_back(column.holds && solutions[i]->enabled[id] ? Cell::kOn : off);
    }
    if (tells_values && column.holds) column.values = ValuesIn(catalogue, *solutions[i]);
    std::vector<FeatureColumn>& columns = by_os[platforms[i].os];
    const auto same = std::ranges::find_if(columns, [&](const FeatureColumn& other) {
      return other.holds == column.holds && other.cells == column.cells &&
             other.values == column.values;
    });
    if (same == columns.end()) {
      columns.push_back(std::move(column));
    } else {
      same->platforms.push_back(platforms[i]);
    }
  }
  std::vector<FeatureColumn> table;
  for (std::vector<FeatureColumn>& columns : by_os) {
    if (columns.empty()) continue;
    AddTitles(catalogue, columns);
    Append(table, columns);
  }
  return table;
}

}  // namespace tfconfig
