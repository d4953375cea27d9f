#include "emitters/settings.h"

#include <map>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "emitters/quoting.h"

namespace tfconfig {
namespace {

// A normal variable is not cached, so an old build folder follows the next configure.
constexpr string_view kCmakeSetter = R"cmake(
# A value from -D, a toolchain file or a parent project stays.
function(_tfconfig_setting _name _value)
  if(NOT DEFINED ${_name})
    set(${_name} "${_value}" PARENT_SCOPE)
  elseif(NOT "=${${_name}}" STREQUAL "=${_value}")
    message(STATUS "${_name} is already '${${_name}}', so '${_value}' from tfconfig is not used")
  endif()
endfunction()
)cmake";

std::vector<const BuildInputs*> InputsInEffect(const Values& values) {
  const Settings& settings = values.catalogue().settings;
  std::vector<const BuildInputs*> inputs;
  for (SettingId id = 0; id < settings.size(); ++id) {
    if (values[id].text) inputs.push_back(&settings.all[id].writes);
  }
  for (const Effect* effect : values.Effects()) inputs.push_back(&effect->writes);
  return inputs;
}

std::optional<std::string> BazelLine(const Values& values, const RcTemplate& words) {
  std::string line;
  int count = 0;
  for (const Template& word : words) {
    const std::optional<std::vector<std::string>> arguments = values.ExpandWord(word);
    if (!arguments) return std::nullopt;
    for (const std::string& argument : *arguments) {
      absl::StrAppend(&line, count++ == 0 ? "" : " ", RcArgument(argument));
    }
  }
  return count > 1 ? std::optional(line) : std::nullopt;
}

void CheckConfigs(const std::string& text, const std::vector<Location>& origins,
                  const WorkspaceRc& rc, Diagnostics& diagnostics) {
  const SourceFile file("", text);
  for (const RcLine& line : ParseRc(file)) {
    for (const RcWord& named : ConfigsNamedIn(line.arguments)) {
      const std::optional<std::string> undefined = rc.UndefinedConfig(named.text);
      if (!undefined || absl::StrContains("\n" + text, absl::StrCat("\nbuild:", *undefined, " "))) {
        continue;
      }
      diagnostics.Error(
          "cannot-express", origins[line.location.line - 1],
          absl::StrCat("this needs --config=", *undefined, ", which the workspace does not define"),
          "define that config in .bazelrc, or do not ask for this");
    }
  }
}

}  // namespace

std::vector<std::string> BazelLines(const Values& values, const BuildInputs& inputs) {
  std::vector<std::string> lines;
  for (const RcTemplate& words : inputs.bazel) {
    if (auto line = BazelLine(values, words)) lines.push_back(*std::move(line));
  }
  return lines;
}

std::vector<std::pair<std::string, std::string>> CmakeVariables(const Values& values,
                                                                const BuildInputs& inputs) {
  std::vector<std::pair<std::string, std::string>> variables;
  for (const auto& [name, value] : inputs.cmake) {
    if (auto text = values.Expand(value, ";")) variables.emplace_back(name, *std::move(text));
  }
  return variables;
}

std::string EmitSettingsForBazel(const Values& values, const WorkspaceRc& rc,
                                 Diagnostics& diagnostics) {
  std::string text;
  std::vector<Location> origins;
  for (const BuildInputs* inputs : InputsInEffect(values)) {
    for (const RcTemplate& words : inputs->bazel) {
      const std::optional<std::string> line = BazelLine(values, words);
      if (!line) continue;
      absl::StrAppend(&text, *line, "\n");
      origins.push_back(words[0].location);
    }
  }
  CheckConfigs(text, origins, rc, diagnostics);
  return text.empty() ? "" : "\n# Settings\n" + text;
}

std::string EmitSettingsForCmake(const Values& values) {
  std::map<std::string, std::string> variables;  // The last wins, as in Bazel.
  for (const BuildInputs* inputs : InputsInEffect(values)) {
    for (auto& [name, value] : CmakeVariables(values, *inputs)) variables[name] = std::move(value);
  }
  std::string text(variables.empty() ? "" : kCmakeSetter);
  for (const auto& [name, value] : variables) {
    absl::StrAppend(&text, "_tfconfig_setting(", name, " ", CmakeString(value), ")\n");
  }
  return text;
}

std::optional<std::string> EmitScript(const Values& values, const Template& line) {
  std::string text;
  for (const auto& [literal, reference] : line.parts) {
    text += literal;
    if (!reference) continue;
    const std::optional<std::string> value = values.Lookup(*reference);
    if (!value) return std::nullopt;
    text += absl::StrReplaceAll(StringLiteral(*value), {{"$", "\\$"}, {"`", "\\`"}});
  }
  return text + "\n";
}

}  // namespace tfconfig
