// The names of each feature in Bazel, CMake, C and the environment: conventional unless the
// catalogue overrides them, valid where they are used, and never shared.
#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "absl/hash/hash.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "engine/catalogue/loader.h"

namespace tfconfig {
namespace {

// What `if()` reads as a constant or an operator, and variables that CMake or the module sets.
constexpr auto kCmakeWords = std::to_array<string_view>(
    {"ON",         "OFF",     "YES",     "NO",       "Y",
     "N",          "TRUE",    "FALSE",   "IGNORE",   "NOTFOUND",
     "NOT",        "AND",     "OR",      "COMMAND",  "POLICY",
     "TARGET",     "TEST",    "EXISTS",  "DEFINED",  "MATCHES",
     "LESS",       "GREATER", "EQUAL",   "STREQUAL", "STRLESS",
     "STRGREATER", "IN_LIST", "ANDROID", "APPLE",    "BSD",
     "CYGWIN",     "IOS",     "LINUX",   "MINGW",    "MSVC",
     "MSYS",       "UNIX",    "WIN32",   "XCODE",    "TFCONFIG_DEFINES"});
constexpr std::array<string_view, 23> kStarlarkWords = {
    "and",   "break",  "continue", "def",  "elif",   "else",        "for",      "if",
    "in",    "lambda", "load",     "not",  "or",     "pass",        "return",   "select",
    "Label", "str",    "fail",     "rule", "config", kDefinesMacro, kSwitchRule};
constexpr std::array<string_view, 1> kTargetWords = {kCheckTarget};

// A set of names that must not repeat.
struct Namespace {
  string_view what;
  string_view other_characters;  // Beyond letters, digits and '_'. None for an identifier.
  std::span<const string_view> reserved;
};

constexpr Namespace kConfigs{"Bazel config", "-.+"};
constexpr Namespace kDefines{"Bazel define", "-."};
constexpr Namespace kTargets{"Bazel target", "-.+", kTargetWords};
constexpr Namespace kMacros{"Starlark macro", "", kStarlarkWords};
constexpr Namespace kOptions{"CMake option", "", kCmakeWords};
constexpr Namespace kCMacros{"C macro"};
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
    const BazelSwitch& side = names.Side(on);
    const YamlNode& given = bazel[on ? "enable" : "disable"];
    const string_view key = on ? "bazel: enable" : "bazel: disable";
    visit(Name{kConfigs, side.config, given["config"], key});
    // One define may serve both sides, with a value for each.
    if (on || side.define != names.on.define || side.value == names.on.value) {
      visit(Name{kDefines, side.define, given["define"], key});
    }
    visit(Name{kTargets, side.setting, given[given.Has("setting") ? "setting" : "define"], key});
  }
  visit(Name{kTargets, names.condition, bazel["condition"], "bazel: condition"});
  visit(Name{kMacros, names.macro, bazel["macro"], "bazel: macro"});
  if (catalogue.style == SwitchStyle::kFlag) {
    visit(Name{kTargets, names.flag, bazel["flag"], "bazel: flag"});
  }
  visit(Name{kOptions, names.cmake, node["cmake"], "cmake"});
  visit(Name{kCMacros, names.c_macro, node["c_macro"], "c_macro"});
  visit(Name{kVariables, names.env, node["env"], "env"});
}

std::string GivenOr(const YamlNode& given, std::string conventional) {
  if (given.is_scalar()) return given.text;
  return conventional;
}

void LoadOptions(Loader& loader, const YamlNode& list, BazelSwitch& side) {
  for (const YamlNode* option : list.Scalars()) {
    if (!loader.CheckPrintable(*option)) continue;
    const string_view flag = string_view(option->text).substr(0, option->text.find('='));
    // Inside a config, Bazel rejects `--config x` and takes any stray word as a target.
    if (!absl::StartsWith(flag, "--") || absl::StrContains(flag, ' ') ||
        option->text == "--config") {
      loader.BadValue(option->location,
                      absl::StrCat("'", option->text, "' is not one Bazel option"),
                      "write --name=value; inside [], put an option with commas in quotes");
    }
    side.options.push_back(option->text);
  }
}

void LoadSwitch(Loader& loader, const YamlNode& node, bool on, const Feature& feature,
                const std::string& word, BazelSwitch& side) {
  side.config = GivenOr(node["config"], on ? feature.name : absl::StrCat("no", feature.name));
  side.define = absl::StrCat(on ? "with_" : "no_", word, "_support");
  side.value = "true";
  if (const YamlNode& given = node["define"]; given.is_scalar() && loader.CheckPrintable(given)) {
    const size_t equals = given.text.find('=');
    side.define = given.text.substr(0, equals);
    if (equals != std::string::npos) side.value = given.text.substr(equals + 1);
  }
  side.setting = GivenOr(node["setting"], side.define);
  if (side.value != "true" && !node["setting"].is_scalar()) {
    absl::StrAppend(&side.setting, "_", IsWord(side.value) ? side.value : on ? "on" : "off");
  }
  LoadOptions(loader, node["options"], side);
}

void LoadNamesOf(Loader& loader, Feature& feature, const YamlNode& node) {
  std::string word = feature.name;
  std::ranges::replace(word, '-', '_');
  const std::string capitals = absl::AsciiStrToUpper(word);
  const YamlNode& bazel = node["bazel"];
  FeatureNames& names = feature.names;
  LoadSwitch(loader, bazel["enable"], true, feature, word, names.on);
  LoadSwitch(loader, bazel["disable"], false, feature, word, names.off);
  names.condition = GivenOr(bazel["condition"], feature.name);
  names.macro = GivenOr(bazel["macro"], absl::StrCat("if_", word));
  if (loader.catalogue.style == SwitchStyle::kFlag) {
    names.flag = GivenOr(bazel["flag"], absl::StrCat(word, "_switch"));
  }
  names.cmake = GivenOr(node["cmake"], absl::StrCat(loader.catalogue.cmake_prefix, capitals));
  names.c_macro = GivenOr(node["c_macro"], names.cmake);
  names.env = GivenOr(node["env"], absl::StrCat(loader.catalogue.env_prefix, capitals));
}

Location LocationOf(const Name& name, const Feature& feature) {
  return name.given.is_scalar() ? name.given.location : feature.location;
}

bool CheckSpelling(Loader& loader, const Name& name, const Feature& feature) {
  const Namespace& space = name.space;
  const bool is_reserved = std::ranges::any_of(space.reserved, [&](string_view word) {
    return word.size() == name.text.size() &&
           (&space == &kOptions ? absl::EqualsIgnoreCase(word, name.text) : word == name.text);
  });
  // A conventional name is made of parts that have been checked.
  if (!is_reserved && (!name.given.is_scalar() || IsWord(name.text, space.other_characters))) {
    const char first = name.text.empty() ? '.' : name.text[0];
    if (absl::ascii_isalpha(first) || (first == '_' && &space != &kMacros) ||
        (absl::ascii_isdigit(first) && !space.other_characters.empty())) {
      return true;
    }
  }
  loader.BadValue(LocationOf(name, feature),
                  absl::StrCat("'", name.text, "' cannot name a ", space.what),
                  absl::StrCat("under '", name.key, "', give ",
                               is_reserved ? "a name that is not a reserved word"
                                           : "a name of ASCII letters, digits and '_'"));
  return false;
}

// Once for each feature: two that differ only in spelling collide in most of their names.
void ReportCollisions(Loader& loader, const std::vector<const YamlNode*>& nodes) {
  struct Owner {
    string_view name;
    Location location;
  };
  const Catalogue& catalogue = loader.catalogue;
  absl::flat_hash_map<std::pair<const Namespace*, string_view>, Owner> owners;
  for (const Profile& profile : catalogue.profiles) {
    owners[{&kConfigs, profile.name}] = {"a profile", profile.location};
  }
  for (FeatureId id = 0; id < catalogue.size(); ++id) {
    const Feature& feature = catalogue.features[id];
    bool has_collided = false;
    ForEachName(catalogue, feature.names, *nodes[id], [&](const Name& name) {
      const Location location = LocationOf(name, feature);
      const auto [first, is_new] =
          owners.try_emplace(name.identity(), Owner{feature.name, location});
      if (is_new || std::exchange(has_collided, true)) return;
      const Owner& other = first->second;
      const std::string thing = absl::StrCat("the ", name.space.what, " '", name.text, "'");
      loader.diagnostics
          .Error("name-collision", location,
                 other.name == feature.name
                     ? absl::StrCat(feature.name, " uses ", thing, " for two things")
                     : absl::StrCat(feature.name, " and ", other.name, " would share ", thing),
                 absl::StrCat("rename one, or give it another name under '", name.key, "'"))
          .related.push_back({PlaceOf(other.location), "also here"});
    });
  }
}

// CMake and tfconfig would not see a switch that another feature's options set in Bazel.
void CheckOptionsSetNoSwitch(Loader& loader, const YamlNode& options) {
  const Catalogue& catalogue = loader.catalogue;
  const std::string flag_start = absl::StrCat("--", catalogue.LabelOf(""));
  for (const YamlNode* option : options.Scalars()) {
    string_view name = option->text;
    const bool is_config = absl::ConsumePrefix(&name, "--config=");
    const bool is_define = !is_config && absl::ConsumePrefix(&name, "--define=");
    if (!is_config && !is_define && !absl::ConsumePrefix(&name, flag_start)) continue;
    name = name.substr(0, name.find('='));
    const auto owner = std::ranges::find_if(catalogue.features, [&](const Feature& feature) {
      const FeatureNames& names = feature.names;
      if (is_config) return names.on.config == name || names.off.config == name;
      return is_define ? names.on.define == name || names.off.define == name : names.flag == name;
    });
    if (owner == catalogue.features.end()) continue;
    loader.BadValue(option->location,
                    absl::StrCat("this option switches ", owner->name, " in Bazel alone"),
                    "remove it, and tie the features with 'requires' or 'conflicts'");
  }
}

}  // namespace

void LoadNames(Loader& loader, const std::vector<const YamlNode*>& nodes) {
  constexpr size_t kNamesOfAFeature = 11;
  Catalogue& catalogue = loader.catalogue;
  // Hashes alone fit the processor's cache, and nearly always show that nothing collides.
  absl::flat_hash_set<size_t> hashes;
  hashes.reserve(nodes.size() * kNamesOfAFeature);
  bool may_collide = false;
  const auto claim = [&](const Namespace& space, string_view text) {
    may_collide |= !hashes.insert(absl::HashOf(&space, text)).second;
  };
  // A profile's name is kept free as a config.
  for (const Profile& profile : catalogue.profiles) claim(kConfigs, profile.name);
  for (FeatureId id = 0; id < catalogue.size(); ++id) {
    Feature& feature = catalogue.features[id];
    LoadNamesOf(loader, feature, *nodes[id]);
    bool is_well_spelled = true;
    ForEachName(catalogue, feature.names, *nodes[id], [&](const Name& name) {
      is_well_spelled = is_well_spelled && CheckSpelling(loader, name, feature);
      claim(name.space, name.text);
    });
  }
  if (may_collide) ReportCollisions(loader, nodes);
  for (const YamlNode* node : nodes) {
    for (const YamlNode& side : (*node)["bazel"].children) {
      CheckOptionsSetNoSwitch(loader, side["options"]);
    }
  }
}

}  // namespace tfconfig
