#include "engine/solver/switch_need.h"

#include <algorithm>
#include <set>
#include <utility>

namespace tfconfig {

SwitchNeeds::SwitchNeeds(const Catalogue& catalogue, Configuration configuration)
    : catalogue_(catalogue), trial_(std::move(configuration)), readers_(catalogue.atom_count()) {
  const auto add = [&](Formula condition, int step) {
    for (const AtomId id : AtomsIn(condition)) readers_[id].push_back(step);
  };
  for (const AtomId id : catalogue.order) {
    const Atom& atom = catalogue.atom(id);
    add(atom.default_on.condition, atom.rank);
    if (atom.is_value()) add(catalogue.SelectionOf(id)->applies.condition, atom.rank);
    for (const Clause& clause : atom.requirements) add(clause.condition, atom.rank);
    for (const Conflict& conflict : atom.conflicts) readers_[conflict.rival].push_back(atom.rank);
  }
  for (int i = 0; i < std::ssize(catalogue.rules); ++i) {
    add(catalogue.rules[i].condition, catalogue.atom_count() + i);
  }
}

std::optional<Demand> SwitchNeeds::NeedFor(AtomId switched) {
  const Switch before = std::exchange(trial_.switches[switched], Switch::kAuto);
  std::vector<AtomId> flipped;
  const std::optional<Demand> error = FirstError(switched, flipped);
  trial_.switches[switched] = before;
  for (const AtomId id : flipped) trial_.enabled[id].flip();
  return error;
}

std::optional<Demand> SwitchNeeds::FirstError(AtomId switched, std::vector<AtomId>& flipped) {
  const auto is_broken = [&](const Demand& demand) { return IsBroken(catalogue_, demand, trial_); };
  std::set<int> steps(readers_[switched].begin(), readers_[switched].end());
  steps.insert(catalogue_.atom(switched).rank);
  if (const Selection* selection = catalogue_.SelectionOf(switched)) {
    for (const Selection::Value& value : selection->values)
      steps.insert(catalogue_.atom(value.atom).rank);
  }
  // Steps that are added behind the current one are passed over, as Evaluate has left those too.
  for (const int step : steps) {
    if (step >= catalogue_.atom_count()) {
      const Demand rule{Demand::Kind::kRule, 0, step - catalogue_.atom_count()};
      if (is_broken(rule)) return rule;
      continue;
    }
    const AtomId id = catalogue_.order[step];
    const Atom& atom = catalogue_.atom(id);
    const bool was_enabled = trial_.enabled[id];
    if (was_enabled != Holds(catalogue_, atom.meaning.is_enabled, trial_)) {
      trial_.enabled[id].flip();
      flipped.push_back(id);
      steps.insert(readers_[id].begin(), readers_[id].end());
    }
    if (atom.is_value() ? trial_.enabled[id] : was_enabled && trial_.switches[id] == Switch::kOn) {
      const std::vector<Demand> limits = LimitsOf(catalogue_, id);
      if (const auto broken = std::ranges::find_if(limits, is_broken); broken != limits.end())
        return *broken;
    }
  }
  return std::nullopt;
}

}  // namespace tfconfig
