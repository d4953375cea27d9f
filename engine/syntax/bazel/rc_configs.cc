#include "engine/syntax/bazel/rc_configs.h"

#include <algorithm>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "engine/base/caps.h"

namespace tfconfig::bazel {
namespace {

// The commands whose lines apply, least specific first.
std::vector<string_view> Ancestry(string_view command) {
  std::vector<string_view> commands = {"always", "common"};
  const bool inherits_test =
      command == "coverage" || command == "cquery" || command == "fetch" || command == "vendor";
  constexpr string_view kInheritBuild[] = {"test", "run",    "aquery",       "clean",
                                           "info", "config", "print_action", "mobile-install"};
  if (inherits_test || Contains(kInheritBuild, command)) commands.emplace_back("build");
  if (inherits_test) commands.emplace_back("test");
  if (!Contains(commands, command)) commands.push_back(command);
  return commands;
}

}  // namespace

bool IsRcCommand(string_view word) {
  const std::vector<string_view> ancestry = Ancestry(word);
  return Contains(ancestry, "build") || word == "common" || word == "always" || word == "query";
}

struct RcConfigs::Expansion {
  Budget flag_count;
  bool is_too_deep = false;
  std::vector<string_view> open;
  std::vector<std::string> flags;
};

RcConfigs::RcConfigs(const WorkspaceRc& rc) : rc_(rc) {
  for (const RcLine& line : rc.lines()) {
    if (line.command == "startup") continue;
    const auto [entry, is_new] = arguments_.try_emplace(line.config);
    if (!is_new) continue;
    for (const RcLine* applying : LinesOf(line.config)) {
      for (const RcWord& word : applying->arguments) entry->second.push_back(word.text);
    }
    if (!line.config.empty() && !entry->second.empty()) names_.push_back(line.config);
  }
  DropWhatPassesCaps();
}

// Only the first of each kind is named, as the others are mostly the configs around it.
void RcConfigs::DropWhatPassesCaps() {
  std::vector<std::string> all = {""};
  Append(all, names_);
  std::vector<string_view> dropped;
  absl::flat_hash_set<std::string> causes;
  int64_t left_for_all = caps::kAllFlags;
  for (const std::string& name : all) {
    const int64_t allowed = std::min(caps::kConfigFlags, left_for_all);
    Expansion expansion{.flag_count = {allowed, "it takes"}, .open = {name}};
    std::string cause;
    try {
      Expand(ArgumentsOf(name), expansion);
      if (expansion.is_too_deep)
        cause = absl::StrCat("its configs are nested ", MoreThan(caps::kChain), " deep");
    } catch (const PastCap&) {
      cause =
          allowed < caps::kConfigFlags
              ? absl::StrCat("all configs together expand to more than ", caps::kAllFlags, " flags")
              : absl::StrCat("it expands to more than ", caps::kConfigFlags, " flags");
    }
    left_for_all -= allowed - expansion.flag_count.left();
    if (cause.empty()) continue;
    dropped.emplace_back(name);
    if (!causes.insert(cause).second) continue;
    gaps_.push_back({LinesOf(name)[0]->at,
                     absl::StrCat(name.empty() ? "what every build gets" : "--config=" + name,
                                  " was left out, as is any like it: ", cause)});
  }
  for (const string_view name : dropped) arguments_.erase(name);
}

std::vector<const RcLine*> RcConfigs::LinesOf(string_view config, string_view command) const {
  std::vector<const RcLine*> applying;
  for (const string_view ancestor : Ancestry(command)) {
    std::ranges::copy_if(rc_.LinesNamed(config), std::back_inserter(applying),
                         [&](const RcLine* line) { return line->command == ancestor; });
  }
  return applying;
}

const std::vector<std::string>& RcConfigs::ArgumentsOf(string_view config) const {
  static const std::vector<std::string> none;
  const auto found = arguments_.find(config);
  return found == arguments_.end() ? none : found->second;
}

void RcConfigs::Expand(const std::vector<std::string>& arguments, Expansion& expansion) const {
  for (size_t i = 0; i < arguments.size(); ++i) {
    string_view name = arguments[i];
    const bool is_apart = name == "--config" && i + 1 < arguments.size();
    if (is_apart) name = arguments[++i];
    expansion.flag_count.Spend(1 + name.size() / 64);
    if (!is_apart && !absl::ConsumePrefix(&name, "--config=")) {
      expansion.flags.push_back(arguments[i]);
      continue;
    }
    expansion.flags.push_back(absl::StrCat("--config=", name));
    if (name.empty() || Contains(expansion.open, name)) continue;
    if (expansion.open.size() > caps::kChain) {
      expansion.is_too_deep = true;
      continue;
    }
    expansion.open.push_back(name);
    Expand(ArgumentsOf(name), expansion);
    expansion.open.pop_back();
  }
}

std::vector<std::string> RcConfigs::Expand(const std::vector<std::string>& arguments) const {
  Expansion expansion;
  Expand(arguments, expansion);
  return std::move(expansion.flags);
}

std::vector<std::string> RcConfigs::CommandLine(string_view host_os,
                                                const std::vector<std::string>& arguments) const {
  std::vector<std::string> all = ArgumentsOf("");
  Append(all, arguments);
  all = Expand(all);
  const auto last = std::find_if(all.rbegin(), all.rend(), [](const std::string& argument) {
    return absl::StrContains(argument, "enable_platform_specific_config");
  });
  if (last != all.rend() && !absl::StartsWith(*last, "--no") && !absl::EndsWith(*last, "=false") &&
      !absl::EndsWith(*last, "=0") && !ArgumentsOf(host_os).empty()) {
    const std::vector<std::string> own = Expand({absl::StrCat("--config=", host_os)});
    all.insert(last.base(), own.begin(), own.end());
  }
  return all;
}

std::vector<std::string> RcConfigs::CommonValues(string_view name) const {
  std::vector<std::string> values;
  for (const std::string& flag : CommandLine("linux", {})) {
    const std::pair<string_view, string_view> parts = absl::StrSplit(flag, absl::MaxSplits('=', 1));
    if (flag == absl::StrCat("--no", name)) values.emplace_back("false");
    if (parts.first == absl::StrCat("--", name))
      values.emplace_back(parts.first == flag ? "true" : parts.second);
  }
  return values;
}

std::optional<std::string> RcConfigs::CommonValue(string_view name) const {
  const std::vector<std::string> values = CommonValues(name);
  return values.empty() ? std::nullopt : std::optional(values.back());
}

bool RcConfigs::HasHostConfig(string_view host_os) const {
  return Contains(CommandLine(host_os, {}), absl::StrCat("--config=", host_os));
}

}  // namespace tfconfig::bazel
