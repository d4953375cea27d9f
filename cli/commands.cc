#include "cli/command.h"

namespace tfconfig {

std::vector<Command> AllCommands() {
  return {
      CheckCommand(),     EnableCommand(), DisableCommand(), SetCommand(),      ResetCommand(),
      ConfigureCommand(), ListCommand(),   WhyCommand(),     GenerateCommand(), EmitCommand(),
      LintCommand(),      ImportCommand(), DiffCommand(),    MatrixCommand(),   ServeCommand(),
  };
}

std::vector<std::string> Arguments::Values(const std::string& option) const {
  return Has(option) ? options.at(option) : std::vector<std::string>();
}

std::string Arguments::Value(const std::string& option) const {
  return Has(option) ? options.at(option).back() : "";
}

Option PlatformOption(const std::string& help) {
  return {Option::Kind::kValue, kPlatformOption, "NAME", help};
}

Option ForceOption() {
  return {Option::Kind::kFlag, "--force", "", "Replace files that tfconfig did not write"};
}

std::vector<Option> WithWhatIfOptions(std::vector<Option> options) {
  options.insert(
      options.end(),
      {{Option::Kind::kList, "--enable", "FEATURE", "As if you had also asked for this"},
       {Option::Kind::kList, "--disable", "FEATURE", "As if you had also turned this off"},
       {Option::Kind::kValue, "--profile", "NAME",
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
