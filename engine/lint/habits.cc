#include "engine/lint/habits.h"

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"

namespace tfconfig::lint {

std::vector<Assignment> Habits::ThatSet(const Assignment& flags) const {
  bazel::FlagLogic& logic = options_.logic();
  const std::vector<VariableId> variables =
      Mapped(flags, [](const auto& flag) { return flag.first; });
  std::vector<Assignment> all =
      Mapped(builds_.ConfigsThatSet(variables), &bazel::NamedConfig::changes);
  for (const std::string& command : mentions_.commands) {
    logic.budget().Spend(1 + command.size() / 64);
    const auto is_named = [&](VariableId variable) {
      const std::string& name = logic.variable(variable).name;
      return absl::StrContains(command, name.substr(name.rfind(':') + 1));
    };
    if (std::ranges::none_of(variables, is_named)) continue;
    const std::vector<std::string> words =
        absl::StrSplit(command, absl::ByAnyChar(" \t\r\n\\\"'`"), absl::SkipEmpty());
    all.push_back(options_.Read(rc_.Expand(words)).values);
  }
  std::erase_if(all, [&](const Assignment& set) {
    return std::ranges::none_of(flags, [&](const auto& flag) {
      return set.contains(flag.first) && set.at(flag.first) == flag.second;
    });
  });
  return all;
}

}  // namespace tfconfig::lint
