#include "engine/import/naming.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "engine/base/words.h"
#include "engine/builds/platform_sets.h"
#include "engine/catalogue/load/condition_parser.h"
#include "engine/catalogue/reserved_names.h"

namespace tfconfig::importer {
namespace {

std::string WordOf(const std::string& name) { return absl::StrReplaceAll(name, {{"-", "_"}}); }

// The prefix with which most CMake options are conventional.
std::string CommonPrefix(const Draft& draft) {
  std::map<std::string, int> counts;
  for (const DraftFeature& feature : draft.features) {
    const std::string ending = absl::AsciiStrToUpper(WordOf(feature.name));
    const std::string& option = feature.names.cmake;
    if (IsIdentifier(option) && option.size() > ending.size() && option.ends_with(ending))
      ++counts[option.substr(0, option.size() - ending.size())];
  }
  const auto best =
      std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; });
  return best == counts.end() ? Catalogue().cmake_prefix : best->first;
}

// Names that must not repeat.
class Namespace {
 public:
  Namespace(string_view what, string_view others, bool (*is_reserved)(string_view) = nullptr)
      : what_(what), others_(others), is_reserved_(is_reserved) {}

  // An existing name, which is dropped if it cannot be kept.
  void Keep(std::string& name, DraftOption& feature) {
    if (name.empty()) return;
    const bool is_valid = IsIdentifier(name) || (!others_.empty() && IsPlainName(name, others_));
    if (is_valid && TryToTake(name)) return;
    feature.doubts.push_back(
        {feature.sources.empty() ? Place() : feature.sources[0],
         absl::StrCat("the ", what_, " ", name, " cannot keep its name, which is ",
                      is_valid ? "taken" : "not valid in a catalogue")});
    name.clear();
  }

  void Reserve(const std::string& name) { taken_.insert(name); }
  bool IsFree(const std::string& name) const {
    return (is_reserved_ == nullptr || !is_reserved_(name)) && !taken_.contains(name);
  }

  // Returns the name that applies, and leaves `name` empty if that is the conventional one.
  std::string Settle(std::string& name, const std::string& conventional,
                     string_view suffix = "_2") {
    std::string chosen = name.empty() ? conventional : name;
    while (name.empty() && !TryToTake(chosen)) absl::StrAppend(&chosen, suffix);
    name = chosen == conventional ? "" : chosen;
    return chosen;
  }

 private:
  bool TryToTake(const std::string& name) { return IsFree(name) && taken_.insert(name).second; }

  string_view what_;
  string_view others_;
  bool (*is_reserved_)(string_view);
  std::set<std::string> taken_;
};

struct Namespaces {
  Namespace configs{"config", "-.+", IsHostConfig};
  Namespace defines{"define", "-."};
  Namespace targets{"target", "-.+", IsReservedTarget};
  Namespace macros{"macro", "", IsReservedMacro};
  Namespace options{"CMake option", "", IsReservedOption};
  Namespace c_macros{"C macro", "", IsReservedCMacro};

  void KeepExisting(DraftFeature& feature) {
    FeatureNames& names = feature.names;
    const bool shares_define = names.on.define == names.off.define;
    for (BazelSide* side : {&names.on, &names.off}) {
      configs.Keep(side->config, feature);
      targets.Keep(side->config_setting, feature);
      if (side == &names.on || !shares_define) defines.Keep(side->define, feature);
    }
    if (shares_define) names.off.define = names.on.define;
    targets.Keep(names.condition, feature);
    if (names.macro.starts_with("_")) names.macro.clear();
    macros.Keep(names.macro, feature);
    options.Keep(names.cmake, feature);
    options.Keep(feature.former_option, feature);
    if (feature.macro) c_macros.Keep(feature.macro->name, feature);
    if (feature.macro && feature.macro->name.empty()) feature.macro.reset();
  }

  void SettleSide(const Draft& draft, const std::string& name, bool on, BazelSide& side) {
    configs.Settle(side.config, on ? name : absl::StrCat("no", name));
    if (side.define.empty()) side.value = "true";
    const std::string usual = absl::StrCat(on ? "with_" : "no_", WordOf(name), "_support");
    std::string define = defines.Settle(side.define, draft.define_prefix + usual);
    if (side.define.empty() && side.value == "true") define = usual;
    if (side.value == "true") {
      targets.Settle(side.config_setting, define);
      return;
    }
    side.define = define;
    const bool is_word = !side.value.empty() && IsIdentifier("_" + side.value);
    targets.Settle(side.config_setting,
                   absl::StrCat(define, "_", is_word ? side.value : (on ? "on" : "off")));
  }

  void Settle(const Draft& draft, DraftFeature& feature) {
    FeatureNames& names = feature.names;
    const std::string word = WordOf(feature.name);
    if (feature.builds.cmake)
      options.Settle(names.cmake, draft.cmake_prefix + absl::AsciiStrToUpper(word));
    if (!feature.builds.bazel) return;
    SettleSide(draft, feature.name, true, names.on);
    SettleSide(draft, feature.name, false, names.off);
    targets.Settle(names.condition, feature.name, "_enabled");
    if (!names.condition_off.empty()) {
      names.condition_off.clear();
      names.condition_off = targets.Settle(names.condition_off, "without_" + word);
    }
    macros.Settle(names.macro, "if_" + word);
  }

  // Its targets all start alike.
  void Settle(DraftSetting& setting) {
    if (!setting.builds.bazel) return;
    std::vector<std::string> endings = {setting.type == SettingType::kLabel ? "" : "_value"};
    for (const DraftSetting::Choice& choice : setting.choices) endings.push_back("_" + choice.name);
    std::string start = setting.name;
    while (std::ranges::any_of(
        endings, [&](const std::string& end) { return !targets.IsFree(start + end); }))
      start += "_setting";
    for (const std::string& end : endings) targets.Reserve(start + end);
    if (start != setting.name) setting.condition = start;
  }

  void Reserve(const FeatureNames& names) {
    for (const BazelSide* side : {&names.on, &names.off}) {
      configs.Reserve(side->config);
      targets.Reserve(side->config_setting);
    }
    targets.Reserve(names.condition);
    targets.Reserve(names.condition_off);
    macros.Reserve(names.macro);
  }

  void Reserve(const Catalogue& catalogue) {
    for (const Feature& feature : catalogue.features) {
      if (!feature.builds.bazel) continue;
      Reserve(feature.names);
      for (const FormerName& former : feature.former_names) Reserve(former.names);
    }
    for (const Retired& retired : catalogue.retired) Reserve(retired.names);
    for (const Profile& profile : catalogue.profiles) configs.Reserve(profile.name);
    for (const Selection* selection : catalogue.CommittedSettings()) {
      targets.Reserve(selection->value_target);
      for (const Selection::Value& value : selection->values) targets.Reserve(value.condition);
    }
  }
};

}  // namespace

FeatureNamer::FeatureNamer(const PlatformTable& table, const Catalogue* catalogue) : table_(table) {
  // A feature of such a name would hide the built-in probe.
  TryToTake(std::string(kTopLevelProbe));
  for (const string_view family : kCompilerFamilies) TryToTake(std::string(family));
  if (catalogue == nullptr) return;
  for (AtomId id = 0; id < catalogue->atom_count(); ++id) TryToTake(catalogue->SubjectOf(id));
  for (const Setting& setting : catalogue->settings.all) TryToTake(setting.name);
  for (const auto& [name, id] : catalogue->former_ids) TryToTake(name);
  for (const Retired& retired : catalogue->retired) TryToTake(retired.name);
}

bool FeatureNamer::TryToTake(const std::string& name) {
  return IsPlainName(name) && !IsConditionKeyword(name) && name != kPlatformWord &&
         name != kCheckTarget && PlatformsNamed(table_, name) == 0 && !table_.FindPair(name) &&
         taken_.insert(absl::AsciiStrToLower(WordOf(name))).second;
}

std::string FeatureNamer::Take(const std::vector<std::string>& candidates) {
  for (const std::string& candidate : candidates) {
    if (TryToTake(candidate)) return candidate;
  }
  const std::string stem = IsPlainName(candidates.back()) ? candidates.back() : "unnamed";
  std::string name = stem + "_support";
  int& number = last_numbers_.try_emplace(stem, 1).first->second;
  while (!TryToTake(name)) name = absl::StrCat(stem, "_", ++number);
  return name;
}

void SettleNames(const std::vector<std::string>& configs, const Catalogue* catalogue,
                 Draft& draft) {
  draft.cmake_prefix = catalogue != nullptr ? catalogue->cmake_prefix : CommonPrefix(draft);
  Namespaces spaces;
  if (catalogue != nullptr) spaces.Reserve(*catalogue);
  for (const DraftProbe& probe : draft.probes) spaces.targets.Reserve(probe.name);
  for (const DraftSetting& setting : draft.settings) {
    spaces.options.Reserve(setting.cmake_option);
    spaces.defines.Reserve(setting.bazel_option);
  }
  for (DraftFeature& feature : draft.features) spaces.KeepExisting(feature);
  // A new config must not add to one that the rc files define for something else.
  for (const std::string& name : configs) spaces.configs.Reserve(name);
  for (const DraftProfile& profile : draft.profiles) spaces.configs.Reserve(profile.name);
  for (DraftFeature& feature : draft.features) spaces.Settle(draft, feature);
  for (DraftSetting& setting : draft.settings) spaces.Settle(setting);
  if (draft.cmake_prefix == Catalogue().cmake_prefix) draft.cmake_prefix.clear();
}

}  // namespace tfconfig::importer
