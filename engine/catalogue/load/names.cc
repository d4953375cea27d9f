#include "engine/catalogue/load/names.h"

#include <algorithm>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "absl/hash/hash.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "engine/base/words.h"
#include "engine/syntax/yaml/yaml.h"

namespace tfconfig {
namespace {

// One name of one feature.
struct Name {
  const Namespace& space;
  string_view text;
  const YamlNode& given;  // Null for a conventional name.
  string_view key;        // Under which it is overridden.

  std::pair<const Namespace*, string_view> identity() const { return {&space, text}; }
};

template <typename Visitor>
void ForEachBazelName(const FeatureNames& names, const YamlNode& bazel, const Visitor& visit) {
  const bool has_own_flag = IsAbsoluteLabel(names.flag);
  for (const bool on : {true, false}) {
    const BazelSide& side = names.Side(on);
    const YamlNode& given = bazel[on ? "enable" : "disable"];
    const string_view key = on ? "bazel: enable" : "bazel: disable";
    visit(Name{kConfigs, side.config, given["config"], key});
    // One define may serve both sides, with a value for each.
    if (!has_own_flag && (on || side.define != names.on.define || side.value == names.on.value)) {
      visit(Name{kDefines, side.define, given["define"], key});
    }
    visit(Name{kTargets, side.config_setting, given[given.Has("setting") ? "setting" : "define"],
               key});
  }
  visit(Name{kTargets, names.condition, bazel["condition"], "bazel: condition"});
  if (!names.condition_off.empty())
    visit(Name{kTargets, names.condition_off, bazel["condition_off"], "bazel: condition_off"});
  visit(Name{kMacros, names.macro, bazel["macro"], "bazel: macro"});
  if (!names.flag.empty())
    visit(Name{has_own_flag ? kOwnFlags : kTargets, names.flag, bazel["flag"], "bazel: flag"});
}

template <typename Visitor>
void ForEachName(const NameSet& set, const Visitor& visit) {
  const FeatureNames& names = *set.names;
  const YamlNode& node = *set.node;
  if (set.builds.bazel) ForEachBazelName(names, node["bazel"], visit);
  if (set.builds.cmake) visit(Name{kOptions, names.cmake, node["cmake"], "cmake"});
  const Nodes macros = MacroEntries(node["c_macro"]);
  if (!names.c_macro.empty() || !macros.empty()) {
    visit(Name{kCMacros, names.c_macro, macros.empty() ? YamlNode::kAbsent : MacroNameIn(macros[0]),
               "c_macro"});
  }
  visit(Name{kVariables, names.env, node["env"], "env"});
}

Location LocationOf(const Name& name, const NameSet& set) {
  return name.given.is_scalar() ? name.given.location : set.location;
}

std::string HostConfigText(string_view name) {
  return absl::StrCat("Bazel applies a config named '", name,
                      "' by itself on that system, with --enable_platform_specific_config");
}

bool IsReserved(const Namespace& space, string_view text) {
  return space.is_reserved != nullptr && space.is_reserved(text);
}

// A conventional name is made of parts that have been checked.
bool IsValid(const Namespace& space, string_view text, bool is_conventional) {
  if (&space == &kOwnFlags) return true;
  if (IsReserved(space, text) || !(is_conventional || IsWord(text, space.other_characters)))
    return false;
  const char first = text.empty() ? '.' : text[0];
  return absl::ascii_isalpha(first) || (first == '_' && &space != &kMacros) ||
         (absl::ascii_isdigit(first) && !space.other_characters.empty());
}

void ReportInvalid(Loader& loader, const Claim& name) {
  const bool is_reserved = IsReserved(*name.space, name.text);
  if (is_reserved && name.space == &kConfigs) {
    return loader.BadValue(name.location, HostConfigText(name.text),
                           absl::StrCat("under '", name.key, "', give it another config"));
  }
  loader.BadValue(
      name.location, absl::StrCat("'", name.text, "' cannot name a ", name.space->what),
      absl::StrCat(name.key.empty() ? "" : absl::StrCat("under '", name.key, "', "), "give ",
                   is_reserved ? "a name that is not a reserved word"
                               : "a name of ASCII letters, digits and '_'"));
}

bool CheckBuildName(Loader& loader, const Name& name, const NameSet& set) {
  if (IsValid(name.space, name.text, !name.given.is_scalar())) return true;
  ReportInvalid(loader, {&name.space, std::string(name.text), LocationOf(name, set), name.key});
  return false;
}

NameSet NameSetOf(const Feature& feature, const YamlNode& node) {
  return {feature.name, feature.location, &feature.names, &node, feature.builds};
}

// Once for each feature: two that differ only in case or in '-' collide in most of their names.
void ReportCollisions(Loader& loader, const Nodes& nodes, const Nodes& profiles,
                      const std::vector<NameSet>& old) {
  struct Owner {
    string_view name;
    Location location;
    string_view key;
    const FeatureNames* names;
  };
  const Catalogue& catalogue = loader.catalogue;
  absl::flat_hash_map<std::pair<const Namespace*, string_view>, Owner> owners;
  for (const YamlNode* profile : profiles)
    owners[{&kConfigs, profile->key}] = {"a profile", profile->key_location};
  const auto claim = [&](const NameSet& set) {
    bool has_collided = false;
    ForEachName(set, [&](const Name& name) {
      const Location location = LocationOf(name, set);
      const auto [first, is_new] =
          owners.try_emplace(name.identity(), Owner{set.owner, location, name.key, set.names});
      const Owner& other = first->second;
      // A renamed feature may have kept some of its spellings.
      const bool is_kept =
          other.name == set.owner && other.names != set.names && other.key == name.key;
      if (is_new || is_kept || std::exchange(has_collided, true)) return;
      const std::string thing = absl::StrCat("the ", name.space.what, " '", name.text, "'");
      loader.diagnostics
          .Error("name-collision", location,
                 other.name == set.owner
                     ? absl::StrCat(set.owner, " uses ", thing, " for two things")
                     : absl::StrCat(set.owner, " and ", other.name, " would share ", thing),
                 other.name == set.owner && other.names != set.names
                     ? "a former name gets the conventional spellings: give those that it really "
                       "had under 'former_names'"
                     : absl::StrCat("rename one, or give it another name under '", name.key, "'"))
          .related.push_back({other.location, "also here"});
    });
  };
  for (FeatureId id = 0; id < catalogue.size(); ++id) {
    claim(NameSetOf(catalogue.features[id], *nodes[id]));
  }
  std::ranges::for_each(old, claim);
}

// The feature that each Bazel option switches, by the option without its value.
absl::flat_hash_map<std::string, const Feature*> SwitchOptions(const Catalogue& catalogue) {
  absl::flat_hash_map<std::string, const Feature*> owners;
  for (const Feature& feature : catalogue.features) {
    const auto add = [&](const FeatureNames& names) {
      for (const bool on : {true, false}) {
        owners.try_emplace("--config=" + names.Side(on).config, &feature);
        owners.try_emplace("--define=" + names.Side(on).define, &feature);
      }
      owners.try_emplace("--" + catalogue.LabelOf(names.flag), &feature);
    };
    add(feature.names);
    for (const FormerName& former : feature.former_names) add(former.names);
  }
  return owners;
}

// CMake and tfconfig would not see a switch that another feature's options set in Bazel.
void CheckOptionsSetNoSwitch(Loader& loader, const Nodes& options) {
  if (options.empty()) return;
  const auto owners = SwitchOptions(loader.catalogue);
  for (const YamlNode* option : options) {
    const string_view text = option->text;
    const size_t name_start = absl::StartsWith(text, "--//") ? 0 : text.find('=') + 1;
    const auto owner = owners.find(text.substr(0, text.find('=', name_start)));
    if (owner == owners.end()) continue;
    loader.BadValue(option->location,
                    absl::StrCat("this option switches ", owner->second->name, " in Bazel alone"),
                    "remove it, and tie the features with 'requires' or 'conflicts'");
  }
}

}  // namespace

void LoadNames(Loader& loader, const Nodes& nodes, const std::vector<NameSet>& old) {
  Catalogue& catalogue = loader.catalogue;
  // Hashes alone fit the processor's cache, and nearly always show that nothing collides.
  std::vector<size_t> hashes;
  // A profile's name is kept free as a config.
  const Nodes profiles = loader.Entries("profiles");
  for (const YamlNode* profile : profiles) {
    hashes.push_back(absl::HashOf(&kConfigs, profile->key));
    if (IsHostConfig(profile->key)) {
      loader.BadValue(profile->key_location, HostConfigText(profile->key),
                      absl::StrCat("rename the profile, as to ", profile->key, "_release"));
    }
  }
  const auto check = [&](const NameSet& set) {
    bool is_valid = true;
    ForEachName(set, [&](const Name& name) {
      is_valid = is_valid && CheckBuildName(loader, name, set);
      hashes.push_back(absl::HashOf(&name.space, name.text));
    });
  };
  Nodes options;
  for (FeatureId id = 0; id < catalogue.size(); ++id) {
    for (const YamlNode& side : (*nodes[id])["bazel"].children)
      Append(options, side["options"].Scalars());
    Feature& feature = catalogue.features[id];
    ReadNames(loader, feature.name, *nodes[id], feature.builds, feature.names);
    check(NameSetOf(feature, *nodes[id]));
  }
  std::ranges::for_each(old, check);
  if (absl::flat_hash_set<size_t>(hashes.begin(), hashes.end()).size() < hashes.size())
    ReportCollisions(loader, nodes, profiles, old);
  CheckOptionsSetNoSwitch(loader, options);
}

NameClaims::Owners& NameClaims::owners() {
  if (owners_) return *owners_;
  Owners& owners = owners_.emplace();
  const auto add = [&](const NameSet& set) {
    ForEachName(set, [&](const Name& name) {
      owners.try_emplace({&name.space, std::string(name.text)}, set.owner, LocationOf(name, set));
    });
  };
  for (FeatureId id = 0; id < loader_.catalogue.size(); ++id)
    add(NameSetOf(loader_.catalogue.features[id], *features_[id]));
  std::ranges::for_each(old_, add);
  return owners;
}

bool NameClaims::AreFree(const std::vector<Claim>& claims) {
  absl::flat_hash_set<std::pair<const Namespace*, string_view>> own;
  return std::ranges::all_of(claims, [&](const Claim& claim) {
    return IsValid(*claim.space, claim.text, false) &&
           own.emplace(claim.space, claim.text).second &&
           !owners().contains({claim.space, claim.text});
  });
}

void NameClaims::Take(const std::string& owner, const std::vector<Claim>& claims) {
  for (const Claim& claim : claims) {
    if (!IsValid(*claim.space, claim.text, false)) return ReportInvalid(loader_, claim);
    const auto [first, is_new] =
        owners().try_emplace({claim.space, claim.text}, owner, claim.location);
    if (is_new) continue;
    const auto& [other, other_location] = first->second;
    const std::string thing = absl::StrCat("the ", claim.space->what, " '", claim.text, "'");
    loader_.diagnostics
        .Error("name-collision", claim.location,
               other == owner ? absl::StrCat(owner, " uses ", thing, " for two things")
                              : absl::StrCat(owner, " and ", other, " would share ", thing),
               claim.key.empty()
                   ? "rename one"
                   : absl::StrCat("rename one, or give it another name under '", claim.key, "'"))
        .related.push_back({other_location, "also here"});
    return;
  }
}

}  // namespace tfconfig
