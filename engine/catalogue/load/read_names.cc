// The names of one feature in Bazel, CMake, C and the environment: conventional unless the
// catalogue overrides them.
#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "engine/base/words.h"
#include "engine/catalogue/load/loader.h"
#include "engine/syntax/yaml/yaml.h"

namespace tfconfig {
namespace {

std::string GivenOr(const YamlNode& given, std::string conventional) {
  if (given.is_scalar()) return given.text;
  return conventional;
}

void LoadOptions(Loader& loader, const YamlNode& list, BazelSide& side) {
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

void LoadSwitch(Loader& loader, const YamlNode& node, bool on, const std::string& name,
                const std::string& word, BazelSide& side) {
  side.config = GivenOr(node["config"], on ? name : absl::StrCat("no", name));
  side.define = absl::StrCat(on ? "with_" : "no_", word, "_support");
  side.value = "true";
  if (const YamlNode& given = node["define"]; given.is_scalar() && loader.CheckPrintable(given)) {
    const size_t equals = given.text.find('=');
    side.define = given.text.substr(0, equals);
    if (equals != std::string::npos) side.value = given.text.substr(equals + 1);
  }
  side.config_setting = GivenOr(node["setting"], side.define);
  if (side.value != "true" && !node["setting"].is_scalar()) {
    absl::StrAppend(&side.config_setting, "_", IsWord(side.value) ? side.value : on ? "on" : "off");
  }
  LoadOptions(loader, node["options"], side);
}

}  // namespace

void ReadNames(Loader& loader, const std::string& name, const YamlNode& node, FeatureNames& names) {
  std::string word = name;
  std::ranges::replace(word, '-', '_');
  const std::string capitals = absl::AsciiStrToUpper(word);
  const YamlNode& bazel = node["bazel"];
  LoadSwitch(loader, bazel["enable"], true, name, word, names.on);
  LoadSwitch(loader, bazel["disable"], false, name, word, names.off);
  names.condition = GivenOr(bazel["condition"], name);
  names.macro = GivenOr(bazel["macro"], absl::StrCat("if_", word));
  if (loader.catalogue.style == SwitchStyle::kFlag) {
    names.flag = GivenOr(bazel["flag"], absl::StrCat(word, "_switch"));
  }
  names.cmake = GivenOr(node["cmake"], absl::StrCat(loader.catalogue.cmake_prefix, capitals));
  names.c_macro = GivenOr(node["c_macro"], names.cmake);
  if (ParseBoolean(node["c_macro"].text) == false) names.c_macro.clear();
  names.env = GivenOr(node["env"], absl::StrCat(loader.catalogue.env_prefix, capitals));
}

}  // namespace tfconfig
