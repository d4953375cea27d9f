#include "engine/configure/build_inputs.h"

#include "absl/strings/str_replace.h"
#include "engine/base/quoting.h"

namespace tfconfig {
namespace {

std::string NameAsGiven(const SettingValues& values, SettingId id) {
  const std::optional<Given>& given = values[id].given;
  return given && !given->variable.empty() ? given->variable
                                           : values.catalogue().settings.all[id].name;
}

// An effect goes by the first setting in its condition that the user gave.
std::string AuthorOf(const SettingValues& values, const Effect& effect) {
  const Catalogue& catalogue = values.catalogue();
  for (const int id : IdsIn(effect.when.condition, Term::Kind::kComparison)) {
    const SettingId setting = catalogue.settings.comparisons[id].subject.setting;
    if (setting != Reference::kHost && values[setting].given) return NameAsGiven(values, setting);
  }
  return "this line";
}

}  // namespace

std::vector<Contribution> Contributions(const SettingValues& values) {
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
    if (auto text = values.Expand(value, ";")) variables.emplace_back(name, *std::move(text));
  }
  return variables;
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
