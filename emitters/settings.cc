#include "emitters/settings.h"

#include <map>
#include <set>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "engine/base/quoting.h"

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

struct Contribution {
  const BuildInputs* inputs;
  std::string author;
};

std::string NameAsGiven(const Values& values, SettingId id) {
  const std::optional<Given>& given = values[id].given;
  return given && !given->variable.empty() ? given->variable
                                           : values.catalogue().settings.all[id].name;
}

// An effect goes by the first setting in its condition that the user gave.
std::string AuthorOf(const Values& values, const Effect& effect) {
  const Catalogue& catalogue = values.catalogue();
  for (const FeatureId id : FeaturesIn(effect.when.condition)) {
    if (id < catalogue.size()) continue;
    const SettingId setting = catalogue.settings.comparisons[id - catalogue.size()].subject.setting;
    if (setting != Reference::kHost && values[setting].given) return NameAsGiven(values, setting);
  }
  return "this line";
}

std::vector<Contribution> Contributions(const Values& values) {
  const Settings& settings = values.catalogue().settings;
  std::vector<Contribution> all;
  for (SettingId id = 0; id < settings.size(); ++id) {
    if (values[id].text) all.push_back({&settings.all[id].writes, NameAsGiven(values, id)});
  }
  for (const Effect* effect : values.Effects()) {
    all.push_back({&effect->writes, AuthorOf(values, *effect)});
  }
  return all;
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

void CheckConfigs(const std::string& text,
                  const std::vector<std::pair<Location, std::string>>& origins,
                  const WorkspaceRc& rc, Diagnostics& diagnostics) {
  const SourceFile file("", text);
  const std::vector<RcLine> lines = ParseRc(file);
  std::set<std::string> own_configs;
  for (const RcLine& line : lines) {
    if (line.command == "build") own_configs.insert(line.config);
  }
  for (const RcLine& line : lines) {
    for (const RcWord& named : ConfigsNamedIn(line.arguments)) {
      const std::optional<std::string> undefined = rc.UndefinedConfig(named.text);
      if (!undefined || own_configs.contains(*undefined)) continue;
      const auto& [location, author] = origins[line.location.line - 1];
      diagnostics.Error("cannot-express", location,
                        absl::StrCat(author, " needs --config=", *undefined,
                                     ", which the workspace does not define"),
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
  std::vector<std::pair<Location, std::string>> origins;
  for (const auto& [inputs, author] : Contributions(values)) {
    for (const RcTemplate& words : inputs->bazel) {
      const std::optional<std::string> line = BazelLine(values, words);
      if (!line || absl::EndsWith(text, *line + "\n")) continue;
      absl::StrAppend(&text, *line, "\n");
      origins.emplace_back(words[0].location, author);
    }
  }
  CheckConfigs(text, origins, rc, diagnostics);
  return text.empty() ? "" : "\n# Settings\n" + text;
}

std::string EmitSettingsForCmake(const Values& values) {
  std::map<std::string, std::string> variables;  // The last wins, as in Bazel.
  for (const auto& [inputs, author] : Contributions(values)) {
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
