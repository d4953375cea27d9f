// The names of one feature in Bazel, CMake, C and the environment: conventional unless the
// catalogue overrides them.
#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "engine/base/words.h"
#include "engine/catalogue/load/names.h"
#include "engine/syntax/yaml/yaml.h"

namespace tfconfig {
namespace {

std::string GivenOr(const YamlNode& given, std::string conventional) {
  if (given.is_scalar()) return given.text;
  return conventional;
}

std::vector<std::string> ReadOptions(Loader& loader, const YamlNode& list) {
  std::vector<std::string> options;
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
    options.push_back(option->text);
  }
  return options;
}

void LoadSwitch(Loader& loader, const YamlNode& node, bool on, const std::string& name,
                const std::string& word, BazelSide& side) {
  side.config = GivenOr(node["config"], on ? name : absl::StrCat("no", name));
  side.define = absl::StrCat(on ? "with_" : "no_", word, "_support");
  side.value = "true";
  side.flag_value = on ? "on" : "off";
  if (const YamlNode& given = node["define"]; given.is_scalar() && loader.CheckPrintable(given)) {
    const size_t equals = given.text.find('=');
    side.define = given.text.substr(0, equals);
    if (equals != std::string::npos) side.value = given.text.substr(equals + 1);
  }
  side.config_setting = GivenOr(node["setting"], side.define);
  if (side.value != "true" && !node["setting"].is_scalar()) {
    absl::StrAppend(&side.config_setting, "_", IsWord(side.value) ? side.value : on ? "on" : "off");
  }
  if (!node["define"].is_scalar()) side.define.insert(0, loader.catalogue.define_prefix);
  side.options = ReadOptions(loader, node["options"]);
  for (std::string& option : ReadOptions(loader, node["in_tree"])) side.in_tree = std::move(option);
}

void LoadFlag(Loader& loader, const YamlNode& bazel, const std::string& word, FeatureNames& names) {
  const YamlNode& flag = bazel["flag"];
  const bool is_own = IsAbsoluteLabel(flag.text);
  if (is_own) loader.CheckLabel(flag);
  if (is_own || loader.catalogue.style == SwitchStyle::kFlag)
    names.flag = GivenOr(flag, absl::StrCat(word, "_switch"));
  if (bazel.children.empty()) return;
  for (const bool on : {true, false}) {
    const YamlNode& side = bazel[on ? "enable" : "disable"];
    if (is_own && loader.CheckPrintable(side["value"]))
      (on ? names.on : names.off).flag_value = GivenOr(side["value"], on ? "true" : "false");
    if (const YamlNode& misfit = side[is_own ? "define" : "value"]; misfit.is_scalar()) {
      loader.BadValue(misfit.key_location,
                      is_own ? "the switch is a flag, so it has no define"
                             : "'value' needs the label of an existing flag",
                      is_own ? "give the flag's value under 'value'" : "write it under 'flag'");
    }
  }
  if (names.on.flag_value == names.off.flag_value) {
    loader.BadValue(flag.location,
                    absl::StrCat("'", names.on.flag_value, "' would mean both on and off"),
                    "give 'enable' and 'disable' a 'value' each");
  }
}

void CheckKeysFitBuilds(Loader& loader, const YamlNode& node, BuildSet builds) {
  for (const BuildSystem build : kBuildSystems) {
    if (builds[build] || !node.Has(KeyOf(build))) continue;
    loader.BadValue(
        node[KeyOf(build)].key_location,
        absl::StrCat(node.key, " is not in ", NameOf(build), ", so it has no names there"),
        "remove this, or add that build under 'builds'");
  }
}

}  // namespace

std::string AsWord(std::string name) {
  std::ranges::replace(name, '-', '_');
  return name;
}

Nodes MacroEntries(const YamlNode& c_macro) {
  if (c_macro.kind == YamlNode::Kind::kMap) return {&c_macro};
  if (c_macro.is_scalar()) return ParseBoolean(c_macro.text) == false ? Nodes() : Nodes{&c_macro};
  Nodes entries;
  for (const YamlNode& entry : c_macro.children) {
    if (entry.kind != YamlNode::Kind::kFaulty) entries.push_back(&entry);
  }
  return entries;
}

const YamlNode& MacroNameIn(const YamlNode* entry) {
  return entry->is_scalar() ? *entry : (*entry)["name"];
}

void ReadNames(Loader& loader, const std::string& name, const YamlNode& node, BuildSet builds,
               FeatureNames& names) {
  const std::string word = AsWord(name);
  const std::string capitals = absl::AsciiStrToUpper(word);
  const YamlNode& bazel = node["bazel"];
  CheckKeysFitBuilds(loader, node, builds);
  LoadSwitch(loader, bazel["enable"], true, name, word, names.on);
  LoadSwitch(loader, bazel["disable"], false, name, word, names.off);
  // That name is for the library of what it brings.
  if (node.Has("brings") && !bazel["enable"].Has("setting") &&
      names.on.config_setting == "with_" + name)
    names.on.config_setting += "_switch";
  LoadFlag(loader, bazel, word, names);
  names.condition = GivenOr(bazel["condition"], name);
  names.condition_off = bazel["condition_off"].text;
  names.macro = GivenOr(bazel["macro"], absl::StrCat("if_", word));
  names.cmake = GivenOr(node["cmake"], absl::StrCat(loader.catalogue.cmake_prefix, capitals));
  if (const Nodes macros = MacroEntries(node["c_macro"]); !macros.empty()) {
    names.c_macro = GivenOr(MacroNameIn(macros[0]), names.cmake);
  } else if (!node.Has("c_macro") && loader.catalogue.has_conventional_macros &&
             builds == kBothBuilds) {
    names.c_macro = names.cmake;
  }
  names.env = GivenOr(node["env"], absl::StrCat(loader.catalogue.env_prefix, capitals));
}

}  // namespace tfconfig
