#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "cli/command.h"
#include "engine/base/table_row.h"

namespace tfconfig {

std::vector<Command> AllCommands() {
  return {
      TFCONFIG_ROW(Command(), CheckCommand)(),    TFCONFIG_ROW(Command(), EnableCommand)(),
      TFCONFIG_ROW(Command(), DisableCommand)(),  TFCONFIG_ROW(Command(), SetCommand)(),
      TFCONFIG_ROW(Command(), ResetCommand)(),    TFCONFIG_ROW(Command(), ConfigureCommand)(),
      TFCONFIG_ROW(Command(), ListCommand)(),     TFCONFIG_ROW(Command(), WhyCommand)(),
      TFCONFIG_ROW(Command(), GenerateCommand)(), TFCONFIG_ROW(Command(), EmitCommand)(),
      TFCONFIG_ROW(Command(), LintCommand)(),     TFCONFIG_ROW(Command(), AdoptCommand)(),
      TFCONFIG_ROW(Command(), ImportCommand)(),   TFCONFIG_ROW(Command(), DiffCommand)(),
      TFCONFIG_ROW(Command(), MatrixCommand)(),   TFCONFIG_ROW(Command(), ServeCommand)(),
  };
}

std::vector<std::string> Arguments::All(const std::string& option) const {
  return Has(option) ? options.at(option) : std::vector<std::string>();
}

std::string Arguments::Last(const std::string& option) const {
  return Has(option) ? options.at(option).back() : "";
}

std::vector<std::string> SplitAtCommas(const std::vector<std::string>& lists) {
  std::vector<std::string> items;
  for (const std::string& list : lists) {
    for (const string_view item : absl::StrSplit(list, ',', absl::SkipWhitespace()))
      items.emplace_back(absl::StripAsciiWhitespace(item));
  }
  return items;
}

std::vector<Parameter> CommonOptions() {
  return {
      {Parameter::Kind::kValue, "--workspace", "DIR",
       "The project's top folder (default: found from here upwards)"},
      {Parameter::Kind::kValue, "--catalogue", "FILE|NAME",
       "A file or a built-in (default: the project's own, else one for TensorFlow)"},
      {Parameter::Kind::kValue, "--format", "FORMAT", "text or json"},
      {Parameter::Kind::kValue, "--color", "WHEN", "auto, always or never; auto honours NO_COLOR"},
  };
}

std::vector<std::string> FormatsOf(const Command* command) {
  std::vector<std::string> formats = {"text", "json"};
  if (command == nullptr) return formats;
  for (const auto& format : command->formats) formats.push_back(format.first);
  return formats;
}

Parameter PlatformOption(const std::string& help) {
  return {Parameter::Kind::kValue, kPlatformOption, "PLATFORM", help};
}

Parameter ForceOption() {
  return {Parameter::Kind::kFlag, "--force", "", "Replace files that tfconfig did not write"};
}

Parameter AssumeOption(const std::string& ending) {
  return {Parameter::Kind::kList, "--assume", "PROBE",
          "Take PROBE, PROBE=false or a compiler as found" + ending};
}

std::vector<Parameter> WithWhatIfOptions(std::vector<Parameter> options) {
  options.insert(
      options.end(),
      {{Parameter::Kind::kList, "--enable", "FEATURE", "As if you had also asked for this"},
       {Parameter::Kind::kList, "--disable", "FEATURE", "As if you had also turned this off"},
       {Parameter::Kind::kValue, "--set", "NAME=VALUE", "As if you had also given this value"},
       AssumeOption(""),
       {Parameter::Kind::kValue, "--profile", "PROFILE",
        "Use a profile instead of your saved requests"}});
  return options;
}

api::WhatIf WhatIfOf(const Arguments& arguments) {
  api::WhatIf what_if;
  for (const std::string& name : arguments.All("--enable")) what_if.add_enable(name);
  for (const std::string& name : arguments.All("--disable")) what_if.add_disable(name);
  for (const std::string& word : arguments.All("--set")) what_if.add_set(word);
  for (const std::string& word : arguments.All("--assume")) what_if.add_assume(word);
  what_if.set_profile(arguments.Last("--profile"));
  return what_if;
}

}  // namespace tfconfig
