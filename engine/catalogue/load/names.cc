// The names of all features, old ones included: valid where they are used, and never shared.
#include <algorithm>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "absl/hash/hash.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "engine/base/words.h"
#include "engine/catalogue/load/loader.h"
#include "engine/catalogue/reserved_names.h"
#include "engine/syntax/yaml/yaml.h"

namespace tfconfig {
namespace {

// A set of names that must not repeat.
struct Namespace {
  string_view what;
  string_view other_characters;  // Beyond letters, digits and '_'. None for an identifier.
  bool (*is_reserved)(string_view) = nullptr;
};

constexpr Namespace kConfigs{"Bazel config", "-.+", IsHostConfig};
constexpr Namespace kDefines{"Bazel define", "-."};
constexpr Namespace kTargets{"Bazel target", "-.+", IsReservedTarget};
constexpr Namespace kMacros{"Starlark macro", "", IsReservedMacro};
constexpr Namespace kOptions{"CMake option", "", IsReservedOption};
constexpr Namespace kCMacros{"C macro", "", IsReservedCMacro};
constexpr Namespace kVariables{"variable of the environment"};

// One name of one feature.
struct Name {
  const Namespace& space;
  string_view text;
  const YamlNode& given;  // Null for a conventional name.
  string_view key;        // Under which it is overridden.

  std::pair<const Namespace*, string_view> identity() const { return {&space, text}; }
};

template <typename Visitor>
void ForEachName(const Catalogue& catalogue, const FeatureNames& names, const YamlNode& node,
                 const Visitor& visit) {
  const YamlNode& bazel = node["bazel"];
  for (const bool on : {true, false}) {
    const BazelSide& side = names.Side(on);
    const YamlNode& given = bazel[on ? "enable" : "disable"];
    const string_view key = on ? "bazel: enable" : "bazel: disable";
    visit(Name{kConfigs, side.config, given["config"], key});
    // One define may serve both sides, with a value for each.
    if (on || side.define != names.on.define || side.value == names.on.value) {
      visit(Name{kDefines, side.define, given["define"], key});
    }
    visit(Name{kTargets, side.config_setting, given[given.Has("setting") ? "setting" : "define"],
               key});
  }
  visit(Name{kTargets, names.condition, bazel["condition"], "bazel: condition"});
  visit(Name{kMacros, names.macro, bazel["macro"], "bazel: macro"});
  if (catalogue.style == SwitchStyle::kFlag) {
    visit(Name{kTargets, names.flag, bazel["flag"], "bazel: flag"});
  }
  visit(Name{kOptions, names.cmake, node["cmake"], "cmake"});
  if (ParseBoolean(node["c_macro"].text) != false)
    visit(Name{kCMacros, names.c_macro, node["c_macro"], "c_macro"});
  visit(Name{kVariables, names.env, node["env"], "env"});
}

Location LocationOf(const Name& name, const NameSet& set) {
  return name.given.is_scalar() ? name.given.location : set.location;
}

std::string HostConfigText(string_view name) {
  return absl::StrCat("Bazel applies a config named '", name,
                      "' by itself on that system, with --enable_platform_specific_config");
}

bool CheckBuildName(Loader& loader, const Name& name, const NameSet& set) {
  const Namespace& space = name.space;
  const bool is_reserved = space.is_reserved != nullptr && space.is_reserved(name.text);
  // A conventional name is made of parts that have been checked.
  if (!is_reserved && (!name.given.is_scalar() || IsWord(name.text, space.other_characters))) {
    const char first = name.text.empty() ? '.' : name.text[0];
    if (absl::ascii_isalpha(first) || (first == '_' && &space != &kMacros) ||
        (absl::ascii_isdigit(first) && !space.other_characters.empty())) {
      return true;
    }
  }
  if (is_reserved && &space == &kConfigs) {
    loader.BadValue(LocationOf(name, set), HostConfigText(name.text),
                    absl::StrCat("under '", name.key, "', give it another config"));
    return false;
  }
  loader.BadValue(LocationOf(name, set),
                  absl::StrCat("'", name.text, "' cannot name a ", space.what),
                  absl::StrCat("under '", name.key, "', give ",
                               is_reserved ? "a name that is not a reserved word"
                                           : "a name of ASCII letters, digits and '_'"));
  return false;
}

NameSet NameSetOf(const Feature& feature, const YamlNode& node) {
  return {feature.name, feature.location, &feature.names, &node};
}

// Once for each feature: two that differ only in case or in '-' collide in most of their names.
void ReportCollisions(Loader& loader, const std::vector<const YamlNode*>& nodes,
                      const std::vector<NameSet>& old) {
  struct Owner {
    string_view name;
    Location location;
    string_view key;
    const FeatureNames* names;
  };
  const Catalogue& catalogue = loader.catalogue;
  absl::flat_hash_map<std::pair<const Namespace*, string_view>, Owner> owners;
  for (const Profile& profile : catalogue.profiles) {
    owners[{&kConfigs, profile.name}] = {"a profile", profile.location};
  }
  const auto claim = [&](const NameSet& set) {
    bool has_collided = false;
    ForEachName(catalogue, *set.names, *set.node, [&](const Name& name) {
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
void CheckOptionsSetNoSwitch(Loader& loader, const std::vector<const YamlNode*>& options) {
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

void LoadNames(Loader& loader, const std::vector<const YamlNode*>& nodes,
               const std::vector<NameSet>& old) {
  Catalogue& catalogue = loader.catalogue;
  // Hashes alone fit the processor's cache, and nearly always show that nothing collides.
  std::vector<size_t> hashes;
  // A profile's name is kept free as a config.
  for (const Profile& profile : catalogue.profiles) {
    hashes.push_back(absl::HashOf(&kConfigs, profile.name));
    if (IsHostConfig(profile.name)) {
      loader.BadValue(profile.location, HostConfigText(profile.name),
                      absl::StrCat("rename the profile, as to ", profile.name, "_release"));
    }
  }
  const auto check = [&](const NameSet& set) {
    bool is_valid = true;
    ForEachName(catalogue, *set.names, *set.node, [&](const Name& name) {
      is_valid = is_valid && CheckBuildName(loader, name, set);
      hashes.push_back(absl::HashOf(&name.space, name.text));
    });
  };
  std::vector<const YamlNode*> options;
  for (FeatureId id = 0; id < catalogue.size(); ++id) {
    for (const YamlNode& side : (*nodes[id])["bazel"].children)
      Append(options, side["options"].Scalars());
    Feature& feature = catalogue.features[id];
    ReadNames(loader, feature.name, *nodes[id], feature.names);
    check(NameSetOf(feature, *nodes[id]));
  }
  std::ranges::for_each(old, check);
  if (absl::flat_hash_set<size_t>(hashes.begin(), hashes.end()).size() < hashes.size())
    ReportCollisions(loader, nodes, old);
  CheckOptionsSetNoSwitch(loader, options);
}

}  // namespace tfconfig
