#include "engine/solver/in_one_build.h"

#include <utility>

#include "engine/solver/solve.h"

namespace tfconfig {

Configuration SolvedForBuild(const Catalogue& catalogue, const Requests& requests,
                             const Configuration& solution, BuildSystem build) {
  Requests there = requests;
  for (const Probe& probe : catalogue.probes) {
    if (!probe.can_hold[build] && solution.enabled[probe.atom])
      there.push_back({probe.atom, false});
  }
  if (there.size() == requests.size()) return solution;
  return Solve(catalogue, solution.platform, there).value_or(solution);
}

Configuration AsFarAsPossible(const Catalogue& catalogue, const Configuration& wanted,
                              BuildSystem build) {
  Requests requests;
  bool is_possible = true;
  for (const Probe& probe : catalogue.probes) {
    is_possible &= probe.can_hold[build] || !wanted.enabled[probe.atom];
    requests.push_back({probe.atom, wanted.enabled[probe.atom] && probe.can_hold[build]});
  }
  if (is_possible) return wanted;
  for (const AtomId id : catalogue.order) {
    const Atom& atom = catalogue.atom(id);
    if (wanted.switches[id] == Switch::kAuto || atom.kind == Atom::Kind::kProbe) continue;
    requests.push_back({id, wanted.switches[id] == Switch::kOn});
    if (wanted.texts.contains(id)) requests.back().text = wanted.texts.at(id);
    if (!CanHold(catalogue, wanted.platform, requests)) requests.pop_back();
  }
  return Solve(catalogue, wanted.platform, requests).value_or(wanted);
}

Configuration WithProbesPinned(const Catalogue& catalogue, const Configuration& wanted,
                               BuildSystem build) {
  std::vector<AtomId> doubted;
  for (const Probe& probe : catalogue.probes) {
    const bool is_said = wanted.switches[probe.atom] == Switch::kOn && probe.IsTestedIn(build);
    if (wanted.enabled[probe.atom] && (is_said || !probe.can_hold[build]))
      doubted.push_back(probe.atom);
  }
  Configuration pinned = wanted;
  for (bool has_grown = !doubted.empty(); std::exchange(has_grown, false);) {
    std::vector<Switch> switches = pinned.switches;
    for (const AtomId id : doubted) switches[id] = Switch::kOff;
    const Configuration without = Evaluate(catalogue, wanted.platform, std::move(switches));
    for (FeatureId id = 0; id < catalogue.size(); ++id) {
      if (pinned.switches[id] != Switch::kAuto || without.enabled[id] == wanted.enabled[id])
        continue;
      pinned.switches[id] = SwitchTo(wanted.enabled[id]);
      has_grown = true;
    }
    for (const Selection* selection : catalogue.CommittedSettings()) {
      const std::optional<std::string> text = ValueOf(catalogue, *selection, wanted);
      if (!text || SwitchedValue(*selection, pinned) != nullptr ||
          ValueOf(catalogue, *selection, without) == text) {
        continue;
      }
      const AtomId id = selection->Find(*text)->atom;
      pinned.switches[id] = Switch::kOn;
      pinned.texts[id] = *text;
      has_grown = true;
    }
  }
  return pinned;
}

}  // namespace tfconfig
