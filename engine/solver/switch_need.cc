#include "engine/solver/switch_need.h"

#include <algorithm>
#include <set>
#include <utility>

namespace tfconfig {

SwitchNeeds::SwitchNeeds(const Catalogue& catalogue, Configuration configuration)
    : catalogue_(catalogue), trial_(std::move(configuration)), readers_(catalogue.size()) {
  const auto add = [&](Formula condition, int step) {
    for (const FeatureId id : FeaturesIn(condition)) readers_[id].push_back(step);
  };
  for (const Feature& feature : catalogue.features) {
    add(feature.default_on.condition, feature.rank);
    for (const Clause& clause : feature.requirements) add(clause.condition, feature.rank);
    for (const Conflict& conflict : feature.conflicts) {
      readers_[conflict.rival].push_back(feature.rank);
    }
  }
  for (int i = 0; i < std::ssize(catalogue.rules); ++i) {
    add(catalogue.rules[i].condition, catalogue.size() + i);
  }
}

std::optional<Demand> SwitchNeeds::NeedFor(FeatureId switched) {
  const Switch before = std::exchange(trial_.switches[switched], Switch::kAuto);
  std::vector<FeatureId> flipped;
  const std::optional<Demand> error = FirstError(switched, flipped);
  trial_.switches[switched] = before;
  for (const FeatureId id : flipped) trial_.enabled[id].flip();
  return error;
}

std::optional<Demand> SwitchNeeds::FirstError(FeatureId switched, std::vector<FeatureId>& flipped) {
  const auto is_broken = [&](const Demand& demand) { return IsBroken(catalogue_, demand, trial_); };
  std::set<int> steps(readers_[switched].begin(), readers_[switched].end());
  steps.insert(catalogue_.features[switched].rank);
  // Steps that are added behind the current one are passed over, as Evaluate has left those too.
  for (const int step : steps) {
    if (step >= catalogue_.size()) {
      const Demand rule{Demand::Kind::kRule, 0, step - catalogue_.size()};
      if (is_broken(rule)) return rule;
      continue;
    }
    const FeatureId id = catalogue_.order[step];
    if (trial_.switches[id] == Switch::kOn) {
      const std::vector<Demand> limits = LimitsOf(catalogue_, id);
      if (const auto broken = std::ranges::find_if(limits, is_broken); broken != limits.end()) {
        return *broken;
      }
    } else if (trial_.enabled[id] !=
               Holds(catalogue_, catalogue_.features[id].meaning.is_enabled, trial_)) {
      trial_.enabled[id].flip();
      flipped.push_back(id);
      steps.insert(readers_[id].begin(), readers_[id].end());
    }
  }
  return std::nullopt;
}

}  // namespace tfconfig
