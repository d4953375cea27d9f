// The steps of BazelBuildOf, and what they share. For use inside this folder.
#pragma once

#include "engine/builds/options/bazel_build.h"

namespace tfconfig::options {

struct BazelOption {
  struct Side {
    Binding setting;
    bool is_tested = false;  // By a config_setting.
  };

  Option option;
  Side on;
  Side off;
  // An alias or a group that is named for it, and says whether it is on in the end.
  std::optional<Formula> verdict;

  const Side& side(bool is_on) const { return is_on ? on : off; }
  BazelSide& names(bool is_on) { return is_on ? option.names.on : option.names.off; }
  // The values that put it on that side.
  Assignment StateFor(bool is_on) const;
};

// Finds the switches that use any of some variables.
class OptionIndex {
 public:
  explicit OptionIndex(const std::vector<BazelOption>& switches);

  std::set<size_t> Using(const std::vector<VariableId>& variables) const;
  std::set<size_t> Using(const Assignment& values) const;

 private:
  std::multimap<VariableId, size_t> indexes_;
};

// Visits the targets of the workspace's own BUILD files and templates, in a fixed order.
void ForEachTarget(const bazel::PackageSet& loaded,
                   absl::FunctionRef<void(const std::string& label, const bazel::Target&)> visit);

// Adds the defines and flags that are no switches to `values`.
std::vector<BazelOption> FindOptions(const BazelInput& input, const Catalogue* catalogue,
                                     std::vector<TextOption>& values);

// Gives the switches their configs. Removes those that only go along with another one, gives the
// rest their `self`, and adds what the configs say of them.
void AssignConfigs(const BazelInput& input, Diagram& diagram, std::vector<BazelOption>& switches,
                   BazelBuild& build);

// Works out defaults, limits and macros.
void ReadSelects(const BazelInput& input, Diagram& diagram, std::vector<BazelOption>& switches,
                 BazelBuild& build);

// The first sentence of the comment right above a line, if it is about `subject`.
std::string CommentAbove(const Location& at, string_view subject);

}  // namespace tfconfig::options
