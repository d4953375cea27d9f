// A CMake preset for each profile. Version 3 (CMake 3.21) is the first that needs no generator.
// The text is written by hand, as Protobuf's JSON gives the keys of a map in a changing order.
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "emitters/cmake/switches.h"
#include "emitters/cmake/variables.h"
#include "emitters/emitters.h"
#include "emitters/profiles.h"
#include "engine/base/generated_text.h"
#include "engine/base/quoting.h"

namespace tfconfig {
namespace {

// No profile's name starts with '_'.
constexpr string_view kBasePreset = "_tfconfig_defaults";

std::string Member(string_view key, string_view text) {
  return absl::StrCat(StringLiteral(key), ": ", StringLiteral(text));
}

// An object or an array with an item on each line, which is closed at this depth.
std::string Block(string_view brackets, const std::vector<std::string>& items, int depth) {
  if (items.empty()) return std::string(brackets);
  const std::string line = "\n" + Padded("", 2 * depth);
  return absl::StrCat(brackets.substr(0, 1), line, "  ", absl::StrJoin(items, "," + line + "  "),
                      line, brackets.substr(1));
}

std::string Preset(std::vector<std::string> members, const std::vector<std::string>& variables) {
  members.push_back("\"cacheVariables\": " + Block("{}", variables, 3));
  return Block("{}", members, 2);
}

// It forgets every request, or a build folder would keep one that a profile no longer makes. AUTO
// in the option itself would be true to any if() before the module.
std::string BasePreset(const Catalogue& catalogue) {
  std::vector<std::string> variables = {Member(kIgnoreSavedVariable, "ON")};
  const auto add = [&](string_view prefix, const std::string& variable, string_view value) {
    variables.push_back(absl::StrCat(StringLiteral(absl::StrCat(prefix, variable)),
                                     R"(: {"type": "INTERNAL", )", Member("value", value), "}"));
  };
  for (const Feature& feature : catalogue.features) {
    if (feature.builds.cmake) add(kRequestPrefix, feature.names.cmake, "AUTO");
  }
  for (const Selection* selection : catalogue.CommittedSettings()) {
    if (selection->builds.cmake) add(kValueRequestPrefix, selection->cmake, "");
  }
  return Preset({Member("name", kBasePreset), "\"hidden\": true",
                 Member("binaryDir", "${sourceDir}/build/${presetName}")},
                variables);
}

std::string ProfilePreset(const Catalogue& catalogue, const NamedSwitches& profile) {
  std::vector<std::string> variables;
  for (const auto& [name, value] : CacheEntriesFor(catalogue, profile.configuration))
    variables.push_back(Member(name, absl::StrReplaceAll(value, {{"$", "${dollar}"}})));
  // CMake expands no macro in a display name.
  return Preset({Member("name", profile.name), Member("displayName", profile.description),
                 Member("inherits", kBasePreset)},
                variables);
}

}  // namespace

std::string EmitPresets(const EmitContext& context) {
  std::vector<std::string> configure = {BasePreset(context.catalogue)};
  std::vector<std::string> build;
  for (const NamedSwitches& profile : ProfileSwitches(context.catalogue)) {
    configure.push_back(ProfilePreset(context.catalogue, profile));
    build.push_back(absl::StrCat("{", Member("name", profile.name), ", ",
                                 Member("configurePreset", profile.name), "}"));
  }
  // JSON has no comments, so the first line holds the mark as a value.
  return absl::StrCat("{ \"vendor\": {",
                      Member("tfconfig", Stamp(context.catalogue_name, context.path)), "},\n",
                      "  \"version\": 3,\n  \"configurePresets\": ", Block("[]", configure, 1),
                      ",\n  \"buildPresets\": ", Block("[]", build, 1), "\n}\n");
}

extern const Emitter kPresetsEmitter{
    "presets", OutputKind::kPresets, EmitPresets,
    "A CMake preset for each profile, such as CMakePresets.json. Default: false."};

}  // namespace tfconfig
