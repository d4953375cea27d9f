#include "emitters/local_files.h"

#include "absl/strings/str_cat.h"
#include "emitters/cmake/variables.h"
#include "engine/base/generated_text.h"
#include "engine/base/quoting.h"
#include "engine/configure/build_inputs.h"

namespace tfconfig {
namespace {

// A normal variable is not cached, so an old build folder follows the next configure.
constexpr string_view kCmakeSetter = R"cmake(
# A value from -D, a toolchain file or a parent project stays.
function(_tfconfig_setting _name _value)
  if(_tfconfig_owns_${_name})
    return()  # The module decides it.
  elseif(NOT DEFINED ${_name})
    set(${_name} "${_value}" PARENT_SCOPE)
  elseif(NOT "=${${_name}}" STREQUAL "=${_value}")
    message(STATUS "${_name} is already '${${_name}}', so '${_value}' from tfconfig is not used")
  endif()
endfunction()
)cmake";

std::string LocalFileHeader(const Catalogue& catalogue, Platform platform) {
  return absl::StrCat("# ", kLocalFileMark, " from ", kSavedRequestsFile, ", for ",
                      catalogue.platforms.NameOf(platform), ". Do not edit or commit it.\n");
}

}  // namespace

std::string EmitLocalBazelrc(const Catalogue& catalogue, Platform platform,
                             const LocalRcLines& lines) {
  constexpr char kWhy[] = "  # Changes nothing, but keeps the name valid after a rollback.";
  std::string text = LocalFileHeader(catalogue, platform);
  for (const RcLine& line : lines.switches)
    absl::StrAppend(&text, TextOf(line), line.config.empty() ? "" : kWhy, "\n");
  const auto add = [&](string_view title, const std::vector<RcLine>& section) {
    if (!section.empty()) absl::StrAppend(&text, "\n# ", title, "\n");
    for (const RcLine& line : section) absl::StrAppend(&text, TextOf(line), "\n");
  };
  // The settings come later, so that they beat what a feature's config sets.
  add("Settings", lines.settings);
  add("Where the workspace's own lines would say otherwise", lines.corrections);
  add("So that `bazel query` and a build do not fetch repositories in turns", lines.for_query);
  return text;
}

std::string EmitLocalCmake(const Configuration& configuration, const SettingValues& values) {
  const Catalogue& catalogue = values.catalogue();
  std::string text = LocalFileHeader(catalogue, configuration.platform);
  for (const FeatureId id : catalogue.FeatureOrder()) {
    if (configuration.switches[id] == Switch::kAuto || !catalogue.features[id].builds.cmake)
      continue;
    absl::StrAppend(&text, "set(", kSavedSwitchPrefix, catalogue.features[id].names.cmake,
                    configuration.switches[id] == Switch::kOn ? " ON)\n" : " OFF)\n");
  }
  for (const Selection* selection : catalogue.CommittedSettings()) {
    const Selection::Value* value = SwitchedValue(*selection, configuration);
    if (value == nullptr || !selection->builds.cmake) continue;
    absl::StrAppend(&text, "set(", kSavedValuePrefix, selection->cmake, " ",
                    CmakeString(CmakeValue(*selection, GivenText(*value, configuration))), ")\n");
  }
  const auto variables = AllCmakeVariables(values);
  if (!variables.empty()) absl::StrAppend(&text, kCmakeSetter);
  for (const auto& [name, value] : variables)
    absl::StrAppend(&text, "_tfconfig_setting(", name, " ", CmakeString(value.text), ")\n");
  return text;
}

}  // namespace tfconfig
