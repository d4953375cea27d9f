#include "emitters/cmake/switches.h"

namespace tfconfig {

std::vector<std::pair<std::string, std::string>> CacheEntriesFor(
    const Catalogue& catalogue, const Configuration& configuration) {
  std::vector<std::pair<std::string, std::string>> entries;
  for (const FeatureId id : catalogue.FeatureOrder()) {
    const Switch value = configuration.switches[id];
    if (value != Switch::kAuto && catalogue.features[id].builds.cmake)
      entries.emplace_back(catalogue.features[id].names.cmake, value == Switch::kOn ? "ON" : "OFF");
  }
  for (const Selection* selection : catalogue.CommittedSettings()) {
    const Selection::Value* value = SwitchedValue(*selection, configuration);
    if (value != nullptr && selection->builds.cmake)
      entries.emplace_back(selection->cmake, selection->Spelled(BuildSystem::kCmake,
                                                                GivenText(*value, configuration)));
  }
  return entries;
}

}  // namespace tfconfig
