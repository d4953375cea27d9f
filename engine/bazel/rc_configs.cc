#include "engine/bazel/rc_configs.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"

namespace tfconfig::bazel {
namespace {

// Configs that each name the next twice would never end.
constexpr size_t kMaxArguments = 20'000;
constexpr size_t kMaxDepth = 200;

// The commands whose lines apply, least specific first.
std::vector<string_view> Ancestry(string_view command) {
  std::vector<string_view> commands = {"always", "common"};
  const bool inherits_test =
      command == "coverage" || command == "cquery" || command == "fetch" || command == "vendor";
  constexpr string_view kInheritBuild[] = {"test", "run",    "aquery",       "clean",
                                           "info", "config", "print_action", "mobile-install"};
  if (inherits_test || std::ranges::count(kInheritBuild, command) > 0)
    commands.emplace_back("build");
  if (inherits_test) commands.emplace_back("test");
  if (std::ranges::count(commands, command) == 0) commands.push_back(command);
  return commands;
}

}  // namespace

bool IsRcCommand(string_view word) {
  const std::vector<string_view> ancestry = Ancestry(word);
  return std::ranges::count(ancestry, "build") > 0 || word == "common" || word == "always" ||
         word == "query";
}

RcConfigs::RcConfigs(const WorkspaceRc& rc) {
  std::vector<std::string> all;
  for (const RcLine& line : rc.lines()) {
    if (line.arguments.empty() || line.command == "startup") continue;
    std::vector<const RcLine*>& lines = lines_[line.config];
    if (lines.empty() && !line.config.empty()) all.push_back(line.config);
    lines.push_back(&line);
  }
  std::ranges::copy_if(all, std::back_inserter(names_),
                       [&](const std::string& name) { return !LinesOf(name).empty(); });
}

std::vector<const RcLine*> RcConfigs::LinesOf(string_view config, string_view command) const {
  std::vector<const RcLine*> applying;
  const auto lines = lines_.find(config);
  if (lines == lines_.end()) return applying;
  for (const string_view ancestor : Ancestry(command)) {
    std::ranges::copy_if(lines->second, std::back_inserter(applying),
                         [&](const RcLine* line) { return line->command == ancestor; });
  }
  return applying;
}

std::vector<std::string> RcConfigs::ArgumentsOf(string_view config) const {
  std::vector<std::string> arguments;
  for (const RcLine* line : LinesOf(config)) {
    for (const RcWord& word : line->arguments) arguments.push_back(word.text);
  }
  return arguments;
}

void RcConfigs::Expand(const std::vector<std::string>& arguments, std::vector<std::string>& open,
                       std::vector<std::string>& out) const {
  for (size_t i = 0; i < arguments.size() && out.size() < kMaxArguments; ++i) {
    string_view name = arguments[i];
    if (name == "--config" && i + 1 < arguments.size()) {
      name = arguments[++i];
    } else if (!absl::ConsumePrefix(&name, "--config=")) {
      out.push_back(arguments[i]);
      continue;
    }
    out.push_back(absl::StrCat("--config=", name));
    if (name.empty() || open.size() == kMaxDepth || std::ranges::count(open, name) > 0) continue;
    open.emplace_back(name);
    Expand(ArgumentsOf(name), open, out);
    open.pop_back();
  }
}

std::vector<std::string> RcConfigs::Expand(const std::vector<std::string>& arguments) const {
  std::vector<std::string> open;
  std::vector<std::string> out;
  Expand(arguments, open, out);
  return out;
}

std::vector<std::string> RcConfigs::CommandLine(string_view host_os,
                                                const std::vector<std::string>& arguments) const {
  std::vector<std::string> all = ArgumentsOf("");
  all.insert(all.end(), arguments.begin(), arguments.end());
  all = Expand(all);
  const auto last = std::find_if(all.rbegin(), all.rend(), [](const std::string& argument) {
    return absl::StrContains(argument, "enable_platform_specific_config");
  });
  if (last != all.rend() && !absl::StartsWith(*last, "--no") && !absl::EndsWith(*last, "=false") &&
      !absl::EndsWith(*last, "=0") && !LinesOf(host_os).empty()) {
    const std::vector<std::string> own = Expand({absl::StrCat("--config=", host_os)});
    all.insert(last.base(), own.begin(), own.end());
  }
  return all;
}

bool RcConfigs::HasHostConfig(string_view host_os) const {
  return std::ranges::count(CommandLine(host_os, {}), absl::StrCat("--config=", host_os)) > 0;
}

}  // namespace tfconfig::bazel
