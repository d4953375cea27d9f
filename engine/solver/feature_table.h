// The table of features by platform, with platforms that agree in one column.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/solver/survey.h"

namespace tfconfig {

enum class Cell { kOn, kOff, kUnavailable };

struct FeatureColumn {
  std::string title;  // "windows", "linux_s390x", or "other linux" for the rest of an OS.
  std::vector<Platform> platforms;
  bool holds = true;        // If not, no cell is on.
  std::vector<Cell> cells;  // One for each of TableRows.
  std::vector<std::optional<std::string>> values;
};

// The features, and then the choices of each committed setting.
std::vector<AtomId> TableRows(const Catalogue& catalogue);

// `solutions` has an entry for each of `platforms`: empty where the requests cannot hold. With
// `tells_values`, platforms share a column only if their probes and settings agree too.
std::vector<FeatureColumn> FeatureTable(const Catalogue& catalogue, Survey& survey,
                                        const std::vector<Platform>& platforms,
                                        const std::vector<std::optional<Configuration>>& solutions,
                                        bool tells_values = false);

}  // namespace tfconfig
