#include "engine/catalogue/setting.h"

#include <algorithm>

namespace tfconfig {

std::optional<SettingId> Settings::Find(string_view name) const {
  for (SettingId id = 0; id < size(); ++id) {
    if (all[id].name == name) return id;
  }
  return std::nullopt;
}

std::optional<SettingId> Settings::FindByVariable(string_view variable) const {
  for (SettingId id = 0; id < size(); ++id) {
    if (std::ranges::count(all[id].variables, variable) > 0) return id;
  }
  return std::nullopt;
}

std::vector<std::string> Settings::Names() const {
  std::vector<std::string> names;
  names.reserve(all.size());
  for (const Setting& setting : all) names.push_back(setting.name);
  return names;
}

std::string Settings::NameOf(const Reference& reference) const {
  const std::string owner =
      reference.setting == Reference::kHost ? "host" : all[reference.setting].name;
  return reference.fact.empty() ? owner : owner + "." + reference.fact;
}

}  // namespace tfconfig
