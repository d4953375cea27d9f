#include "service/answers/setting_report.h"

#include "absl/strings/str_cat.h"
#include "emitters/bazel/switches.h"
#include "engine/base/quoting.h"
#include "engine/catalogue/setting.h"
#include "engine/configure/build_inputs.h"
#include "engine/solver/wording.h"
#include "engine/syntax/bazel/options_in_effect.h"
#include "service/answers/question.h"

namespace tfconfig {
namespace {

std::string ReasonFor(const SettingValues& values, SettingId id) {
  const Catalogue& catalogue = values.catalogue();
  const Setting& setting = catalogue.settings.all[id];
  const SettingValue& value = values[id];
  if (!value.applies) return "applies only when " + setting.when.text;
  switch (value.source) {
    case Source::kEnvironment: return "from " + value.given->variable;
    case Source::kCommandLine:
    case Source::kSaved:
      return value.given->is_from_rc() ? "from " + FileAndLine(value.given->location)
                                       : "you set it";
    case Source::kDetected: return "found " + value.detection->how;
    case Source::kDefault:
    case Source::kSolved:
      if (!setting.selection) return "the default";
      return Explainer(catalogue, {}, values.solution())
          .Summary(catalogue.SelectionOfSetting(id)->values[0].atom);
    case Source::kNone: break;
  }
  if (value.is_pending) return "not looked for yet";
  return value.query.empty() ? "not set" : "not found";
}

void Describe(const SettingValues& values, SettingId id, api::Setting& described) {
  const Setting& setting = values.catalogue().settings.all[id];
  const SettingValue& value = values[id];
  described.set_name(setting.name);
  described.set_value(Printable(value.text.value_or("")));
  described.set_source(static_cast<api::Setting::Source>(value.source));
  described.set_reason(Printable(ReasonFor(values, id)));
  described.set_applies(value.applies);
  if (!value.detection) return;
  for (const auto& [name, text] : value.detection->facts) {
    if (text.empty()) continue;
    api::Fact& fact = *described.add_facts();
    fact.set_name(Printable(name));
    fact.set_value(Printable(text));
  }
}

void DefineCommitted(const Catalogue& catalogue, const Selection& selection,
                     api::SettingDefinition& definition) {
  for (const BuildSystem build : kBuildSystems) {
    if (selection.builds[build]) definition.add_builds(std::string(KeyOf(build)));
  }
  if (selection.builds.bazel) {
    definition.set_bazel_switch(SwitchPattern(catalogue, selection));
    for (const Selection::Value& value : selection.values) {
      if (selection.is_choice()) definition.add_reads(catalogue.LabelOf(value.condition));
    }
    definition.add_reads(catalogue.LabelOf(selection.value_target));
  }
  if (selection.builds.cmake) {
    definition.set_cmake_switch(
        absl::StrCat("-D", selection.cmake, "=", selection.Pattern(BuildSystem::kCmake)));
    definition.add_reads(absl::StrCat("${", selection.cmake, "}"));
  }
  for (const std::string& target : catalogue.BundleTargetsOf(selection.name))
    definition.add_reads(target);
  for (const Selection::Value& value : selection.values) {
    for (const Demand& limit : LimitsOf(catalogue, value.atom))
      definition.add_limits(DemandText(catalogue, limit, std::nullopt));
  }
}

std::vector<std::string> CarriersOf(const Catalogue& catalogue, const Setting& setting) {
  std::vector<std::string> names;
  for (const MacroRule& macro : catalogue.macros) {
    const bool is_of_choice = macro.atom != MacroRule::kAlways && catalogue.IsChoice(macro.atom) &&
                              catalogue.SubjectOf(macro.atom) == setting.name;
    if (is_of_choice || (setting.selection && macro.selection == setting.selection))
      AddOnce(names, macro.name);
  }
  for (const NamedTemplate& variable : setting.writes.cmake) AddOnce(names, variable.name);
  for (const RcTemplate& words : setting.writes.bazel) {
    for (const Template& word : words) {
      const std::string subject = SubjectOfOption(word.parts[0].text);
      if (word.parts[0].reference && !subject.empty()) AddOnce(names, subject);
    }
  }
  return names;
}

void Define(const SettingValues& values, SettingId id, api::SettingDefinition& definition) {
  const Settings& settings = values.catalogue().settings;
  const Setting& setting = settings.all[id];
  definition.set_help(setting.help);
  definition.set_type(NameOf(setting.type));
  definition.set_when(setting.when.text);
  definition.mutable_env()->Add(setting.variables.begin(), setting.variables.end());
  definition.mutable_choices()->Add(setting.choices.begin(), setting.choices.end());
  if (const Detector* detector = setting.detector) {
    definition.set_detector(detector->name);
    definition.mutable_detector_env()->Add(detector->variables.begin(), detector->variables.end());
  }
  definition.set_default_(TextOf(settings, setting.defaults));
  definition.set_file(Printable(setting.location.file->name()));
  definition.set_line(setting.location.line);
  if (setting.range) definition.set_range(NumbersInWords(setting.range));
  const Selection* selection = values.catalogue().SelectionOfSetting(id);
  if (selection != nullptr) DefineCommitted(values.catalogue(), *selection, definition);
  for (const std::string& name : CarriersOf(values.catalogue(), setting))
    definition.add_carriers(name);
  if (!values[id].text) return;
  if (selection != nullptr && selection->builds.bazel && !selection->is_written.bazel)
    definition.add_bazel(
        "build " + RcArgument(ValueArgument(values.catalogue(), *selection, *values[id].text)));
  if (selection != nullptr && selection->builds.cmake && !selection->is_written.cmake) {
    definition.add_cmake(ShellWord(absl::StrCat(
        "-D", selection->cmake, "=", selection->Spelled(BuildSystem::kCmake, *values[id].text))));
  }
  for (const RcTemplate& words : setting.writes.bazel) {
    if (const auto line = BazelLine(values, words)) definition.add_bazel(TextOf(*line));
  }
  for (const auto& [name, text] : CmakeVariables(values, setting.writes)) {
    definition.add_cmake(ShellWord(absl::StrCat("-D", name, "=", text)));
  }
}

}  // namespace

void DescribeSettings(const SettingValues& values, api::Report& report) {
  for (SettingId id = 0; id < values.catalogue().settings.size(); ++id) {
    Describe(values, id, *report.add_settings());
  }
}

void DefineSettings(const SettingValues& values, api::Report& report) {
  for (SettingId id = 0; id < report.settings_size(); ++id) {
    Define(values, id, *report.mutable_settings(id)->mutable_definition());
  }
}

void DefineSetting(const SettingValues& values, SettingId id, api::Setting& setting) {
  Define(values, id, *setting.mutable_definition());
}

void ExplainSetting(const SettingValues& values, const SavedRequests& saved, SettingId id,
                    api::Report& report) {
  const Setting& setting = values.catalogue().settings.all[id];
  const SettingValue& value = values[id];
  api::Setting& described = *report.add_settings();
  Describe(values, id, described);
  Define(values, id, *described.mutable_definition());

  const auto add = [&](int depth, const std::string& text, const Location& location) {
    AddStep({depth, Printable(text), location.file == nullptr ? setting.location : location},
            *report.mutable_explanation()->mutable_steps());
  };
  const Location found_at = saved.found()["settings"][setting.name].key_location;
  Location source = value.applies ? found_at : setting.when.location;
  if (value.source == Source::kDefault) source = value.default_location;
  if (value.text && value.source < Source::kDetected) source = value.given->location;
  add(0,
      absl::StrCat(setting.name, value.text ? " is " + ShellWord(*value.text) : " has no value",
                   ": ", described.reason(),
                   value.source == Source::kEnvironment ? ", when configure last ran" : ""),
      source);
  if (const YamlNode& own = saved.settings()[setting.name];
      value.source == Source::kEnvironment && !JoinedItems(setting.type, own).empty()) {
    add(1, "that beats your saved value, " + JoinedItems(setting.type, own), own.location);
  }
  if (value.is_pending) add(1, "`tfconfig configure` has yet to look at it", {});
  for (const api::Fact& fact : described.facts()) {
    add(1, absl::StrCat(fact.name(), ": ", fact.value()), found_at);
  }
}

}  // namespace tfconfig
