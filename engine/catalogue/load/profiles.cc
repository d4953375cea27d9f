// The `profiles` key.
#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "engine/base/suggestions.h"
#include "engine/catalogue/load/loader.h"
#include "engine/catalogue/setting_value.h"

namespace tfconfig {
namespace {

void LoadProfileItems(Loader& loader, const YamlNode& list, bool enable, Profile& profile) {
  absl::flat_hash_set<FeatureId> named;
  for (const Profile::Item& item : profile.items) named.insert(item.atom);
  for (const YamlNode* item : list.Scalars()) {
    const std::optional<FeatureId> feature = loader.FindFeature(*item);
    if (!feature) continue;
    if (!named.insert(*feature).second) {
      loader.diagnostics.Error("duplicate", item->location,
                               absl::StrCat("this profile names ", item->text, " twice"),
                               "keep one of the two");
    }
    profile.items.push_back({*feature, enable, item->location});
  }
}

void LoadProfileValue(Loader& loader, const YamlNode& entry, Profile& profile) {
  const Catalogue& catalogue = loader.catalogue;
  const std::optional<SettingId> id = catalogue.settings.Find(entry.key);
  if (!id) {
    return loader.UnknownName(
        entry.key_location, absl::StrCat("unknown setting '", entry.key, "'"),
        DidYouMean(entry.key, catalogue.settings.Names(), "a feature goes under 'enable'"));
  }
  const Selection* selection = catalogue.SelectionOfSetting(*id);
  if (selection == nullptr) {
    if (loader.refused_settings.contains(*id)) return;
    return loader.BadValue(entry.key_location,
                           absl::StrCat(entry.key, " is not in the committed files"),
                           "a profile sets only what the builds decide: give it 'builds'");
  }
  if (!entry.is_scalar()) return;
  const ValueOrFault read = ReadCommittedValue(catalogue.settings.all[*id], entry.text);
  if (read.fault) return loader.BadValue(entry.location, read.fault->message, read.fault->hint);
  if (const Selection::Value* value = selection->Find(read.value))
    profile.items.push_back({value->atom, true, entry.location, read.value});
}

}  // namespace

void LoadProfiles(Loader& loader) {
  const PlatformTable& table = loader.catalogue.platforms;
  for (const YamlNode* entry : loader.Entries("profiles")) {
    if (!loader.CheckName(*entry, "profile")) continue;
    const YamlNode& platform = (*entry)["platform"];
    if (platform.is_scalar() && !table.Find(platform.text, {})) {
      loader.UnknownName(platform.location, absl::StrCat("unknown platform '", platform.text, "'"),
                         DidYouMean(platform.text, table.Names(), "name an OS or OS_CPU"));
    }
    Profile profile{entry->key, loader.OneLine((*entry)["help"]), entry->key_location,
                    platform.text};
    LoadProfileItems(loader, (*entry)["enable"], true, profile);
    LoadProfileItems(loader, (*entry)["disable"], false, profile);
    for (const YamlNode& value : (*entry)["set"].children) LoadProfileValue(loader, value, profile);
    loader.catalogue.profiles.push_back(std::move(profile));
  }
}

}  // namespace tfconfig
