#include "engine/configure/build_inputs.h"

#include "absl/strings/str_replace.h"
#include "engine/base/quoting.h"

namespace tfconfig {

std::string NameAsGiven(const SettingValues& values, SettingId id) {
  const std::optional<Given>& given = values[id].given;
  return given && !given->variable.empty() ? given->variable
                                           : values.catalogue().settings.all[id].name;
}

std::vector<Contribution> Contributions(const SettingValues& values) {
  const Settings& settings = values.catalogue().settings;
  std::vector<Contribution> all;
  for (SettingId id = 0; id < settings.size(); ++id) {
    if (!values[id].text) continue;
    const std::optional<Given>& given = values[id].given;
    all.push_back({&settings.all[id].writes, NameAsGiven(values, id), given.has_value(),
                   given && given->is_from_rc()});
  }
  for (const Effect* effect : values.Effects()) {
    const std::optional<SettingId> given = values.GivenIn(effect->when);
    all.push_back(
        {&effect->writes, given ? NameAsGiven(values, *given) : "this line", given.has_value()});
  }
  return all;
}

std::optional<RcLine> BazelLine(const SettingValues& values, const RcTemplate& words) {
  std::vector<RcWord> expanded;
  for (const Template& word : words) {
    const std::optional<std::vector<std::string>> arguments = values.ExpandWord(word);
    if (!arguments) return std::nullopt;
    for (const std::string& argument : *arguments) expanded.push_back({argument});
  }
  return expanded.size() > 1 ? std::optional(RcLineOf(std::move(expanded))) : std::nullopt;
}

std::vector<std::pair<std::string, std::string>> CmakeVariables(const SettingValues& values,
                                                                const BuildInputs& inputs) {
  std::vector<std::pair<std::string, std::string>> variables;
  for (const auto& [name, value] : inputs.cmake) {
    if (auto text = values.Expand(value, SettingValues::Reader::kCmake))
      variables.emplace_back(name, *std::move(text));
  }
  return variables;
}

std::map<std::string, WrittenVariable> AllCmakeVariables(const SettingValues& values) {
  std::map<std::string, WrittenVariable> variables;
  for (const Contribution& source : Contributions(values)) {
    for (auto& [name, text] : CmakeVariables(values, *source.inputs))
      variables[name] = {std::move(text), source};
  }
  return variables;
}

Links LinksInUse(const SettingValues& values) {
  Links links;
  for (const Contribution& contribution : Contributions(values)) {
    for (const RcTemplate& words : contribution.inputs->bazel) {
      for (const Template& word : words) {
        for (const auto& [literal, reference] : word.parts) {
          if (!reference || reference->setting == Reference::kHost) continue;
          const std::optional<Detection>& found = values[reference->setting].detection;
          if (!found || !found->links.contains(reference->fact)) continue;
          const Links& wanted = found->links.at(reference->fact);
          links.insert(wanted.begin(), wanted.end());
        }
      }
    }
  }
  return links;
}

std::optional<std::string> ScriptLine(const SettingValues& values, const Template& line) {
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
