// Names for a draft's features, such that the catalogue loads and every existing name is kept.
#pragma once

#include <set>

#include "engine/import/draft.h"

namespace tfconfig::importer {

class FeatureNamer {
 public:
  FeatureNamer(const PlatformTable& table, const Catalogue* catalogue);

  // The first of the candidates that is valid and free, else the last with a suffix.
  std::string Take(const std::vector<std::string>& candidates);

 private:
  bool TryToTake(const std::string& name);

  const PlatformTable& table_;
  std::set<std::string> taken_;
  std::map<std::string, int> last_numbers_;  // By stem.
};

// Chooses the CMake prefix, drops the names that are conventional, and gives another where a
// conventional one is in use. The catalogue is the one that the draft adds to, or null.
void SettleNames(const std::vector<std::string>& configs, const Catalogue* catalogue, Draft& draft);

}  // namespace tfconfig::importer
