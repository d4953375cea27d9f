#include "engine/lint/rc_options.h"

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "engine/builds/bazel/flags.h"

namespace tfconfig::lint {

std::vector<RcOption> OptionsOf(const RcLine& line) {
  std::vector<RcOption> options;
  for (size_t i = 0; i < line.arguments.size(); ++i) {
    string_view word = line.arguments[i].text;
    RcOption& option = options.emplace_back(RcOption{.at = line.arguments[i].at});
    if (word == "--") break;  // The rest are targets, or arguments of a program.
    if (word == "-c") word = "--compilation_mode";
    if (word == "-j") word = "--jobs";
    if (word == "-k") word = "--keep_going";
    if (word == "-s") word = "--subcommands";
    if (!absl::ConsumePrefix(&word, "--")) {
      option.value = word;
      continue;
    }
    option.name = word.substr(0, word.find('='));
    if (option.name.size() < word.size()) {
      option.value = word.substr(option.name.size() + 1);
    } else if (i + 1 < line.arguments.size() && !absl::StrContains(option.name, "//") &&
               (bazel::TakesSeparateValue(option.name) || absl::EndsWith(option.name, "arg") ||
                absl::EndsWith(option.name, "args") ||
                !line.arguments[i + 1].text.starts_with("--"))) {
      option.value = line.arguments[++i].text;
      option.at.end = line.arguments[i].at.end;
      option.is_apart = true;
    }
  }
  return options;
}

std::vector<std::string> FlagsFor(const RcLine& line) {
  if (line.config.empty()) return {};
  return {absl::StrCat("--config=", line.config)};
}

}  // namespace tfconfig::lint
