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
      TFCONFIG_ROW(Command(), LintCommand)(),     TFCONFIG_ROW(Command(), ImportCommand)(),
      TFCONFIG_ROW(Command(), DiffCommand)(),     TFCONFIG_ROW(Command(), MatrixCommand)(),
      TFCONFIG_ROW(Command(), ServeCommand)(),
  };
}

std::vector<std::string> Arguments::Values(const std::string& option) const {
  return Has(option) ? options.at(option) : std::vector<std::string>();
}

std::string Arguments::Value(const std::string& option) const {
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

std::vector<Option> CommonOptions() {
  return {
      {Option::Kind::kValue, "--workspace", "DIR",
       "The project's top folder (default: found from here upwards)"},
      {Option::Kind::kValue, "--catalogue", "FILE|NAME",
       "A file or a built-in (default: tfconfig.yaml, else one for TensorFlow)"},
      {Option::Kind::kValue, "--format", "FORMAT", "text or json"},
      {Option::Kind::kValue, "--color", "WHEN", "auto, always or never; auto honours NO_COLOR"},
  };
}

std::vector<std::string> FormatsOf(const Command* command) {
  std::vector<std::string> formats = {"text", "json"};
  if (command == nullptr) return formats;
  for (const auto& format : command->formats) formats.push_back(format.first);
  return formats;
}

Option PlatformOption(const std::string& help) {
  return {Option::Kind::kValue, kPlatformOption, "PLATFORM", help};
}

Option ForceOption() {
  return {Option::Kind::kFlag, "--force", "", "Replace files that tfconfig did not write"};
}

std::vector<Option> WithWhatIfOptions(std::vector<Option> options) {
  options.insert(
      options.end(),
      {{Option::Kind::kList, "--enable", "FEATURE", "As if you had also asked for this"},
       {Option::Kind::kList, "--disable", "FEATURE", "As if you had also turned this off"},
       {Option::Kind::kValue, "--profile", "PROFILE",
        "Use a profile instead of your saved requests"}});
  return options;
}

api::WhatIf WhatIfOf(const Arguments& arguments) {
  api::WhatIf what_if;
  for (const std::string& name : arguments.Values("--enable")) what_if.add_enable(name);
  for (const std::string& name : arguments.Values("--disable")) what_if.add_disable(name);
  what_if.set_profile(arguments.Value("--profile"));
  return what_if;
}

}  // namespace tfconfig
