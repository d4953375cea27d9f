#include "engine/builds/bazel/target_graph.h"

#include "engine/base/caps.h"

namespace tfconfig::bazel {

TargetGraph::TargetGraph(PackageSet& loaded, Flags& options, Conditions& conditions,
                         const Builds& builds, BazelVersion version)
    : loaded_(loaded),
      options_(options),
      logic_(options.logic()),
      conditions_(conditions),
      builds_(builds),
      version_(version),
      unshifted_(&*shifts_.insert(Shift()).first) {}

// Users come before what they use, without recursion, so a chain may have any length.
void TargetGraph::Visit(const Target& target) {
  if (!has_uses_) FindUses();
  std::vector<std::pair<const Target*, size_t>> path;
  std::vector<const Target*> order;
  bool has_cycle = false;
  const auto enter = [&](const Target* next) {
    if (next == nullptr) return;
    Node::State& state = nodes_[next].state;
    has_cycle |= state == Node::State::kOpen;
    if (state != Node::State::kNew) return;
    state = Node::State::kOpen;
    path.emplace_back(next, 0);
  };
  for (enter(&target); !path.empty();) {
    Node& node = nodes_[path.back().first];
    if (path.back().second < node.uses.size()) {
      enter(node.uses[path.back().second++].source);
    } else {
      node.state = Node::State::kClosed;
      order.push_back(path.back().first);
      path.pop_back();
    }
  }
  // A target may need itself in another configuration. Each round goes once more around.
  constexpr int kRoundsOfCycles = 4;
  for (int round = 0; round < (has_cycle ? kRoundsOfCycles : 1); ++round) {
    for (const Target* one : order) Settle(*one, nodes_[one]);
  }
}

TargetGraph::Ways TargetGraph::Through(const Use& use, const Way& of_user) {
  Way way = of_user;
  way.when = logic_.And({way.when, Shifted(way.shift, IsFollowed(use))});
  Ways ways;
  AddWays(
      ways, way,
      use.edge != nullptr ? use.package->attributes[use.edge->attribute].transition : Transition());
  return ways;
}

TargetGraph::Ways TargetGraph::Entering(const Target& target, const Ways& asked) {
  Ways ways;
  for (const Way& way : asked)
    AddWays(ways, way, target.transition != nullptr ? *target.transition : Transition());
  return ways;
}

void TargetGraph::Settle(const Target& target, Node& node) {
  Ways asked;
  if (target.role == Target::Role::kOrdinary) {
    asked.push_back({unshifted_, Start::kWildcard, IsInWildcard(target)});
  } else if (target.role == Target::Role::kToolchain) {
    asked.push_back({unshifted_, Start::kToolchain, Logic::kTrue});
  } else if (node.uses.empty()) {
    asked.push_back({unshifted_, Start::kName, Logic::kTrue});
  }
  for (const Use& use : node.uses) {
    if (use.source == nullptr) continue;
    for (const Way& of_user : nodes_[use.source].analysed) {
      for (const Way& way : Through(use, of_user)) AddWays(asked, way, {});
    }
  }
  node.entered = Entering(target, asked);
  node.analysed.clear();
  const bool is_tested =
      version_.SkipsIncompatibleSelects() || target.role == Target::Role::kToolchain;
  const Formula is_compatible = is_tested ? conditions_.IsCompatible(target) : Logic::kTrue;
  for (Way way : node.entered) {
    way.when = logic_.And({way.when, Shifted(way.shift, is_compatible)});
    if (!way.when.is_false()) node.analysed.push_back(way);
  }
}

Formula TargetGraph::IsLoaded(const Package& package) {
  if (package.filled.empty()) return Logic::kTrue;
  const VariableId filled = logic_.VariableNamed(Variable::Kind::kFilled, package.filled, "False");
  return logic_.Is({filled, logic_.ValueNumber(filled, "True")});
}

Formula TargetGraph::IsFollowed(const Use& use) {
  if (use.edge == nullptr) return logic_.Is(use.value);
  if (use.edge->use == Edge::kAlways) return IsLoaded(*use.package);
  const Matching* matching = conditions_.Match(use.package->selects[use.edge->use].select);
  if (matching == nullptr) return Logic::kFalse;
  return logic_.And({IsLoaded(*use.package), matching->chosen[use.edge->branch],
                     logic_.Not(matching->ambiguous)});
}

void TargetGraph::AddWays(Ways& ways, Way from, const Transition& transition) {
  if (transition.is_for_tool()) {
    const auto is_host = [&](const auto& host) { return logic_.Is(host.first); };
    from.when = logic_.And({from.when, logic_.Or(Mapped(builds_.hosts(), is_host))});
  }
  const auto add = [&](const Shift* shift) {
    if (shift == nullptr || from.when.is_false()) return;
    const auto same = std::ranges::find_if(
        ways, [&](const Way& way) { return way.shift == shift && way.start == from.start; });
    if (same != ways.end()) {
      same->when = logic_.Or({same->when, from.when});
    } else if (ways.size() < caps::kTargetConfigurations) {
      ways.push_back({shift, from.start, from.when});
    }
  };
  if (transition.kind == Transition::Kind::kNone || from.shift->is_final) return add(from.shift);
  if (transition.is_for_tool())
    add(ForHost(*from.shift, transition.kind == Transition::Kind::kToHost &&
                                 version_.HasFinalHostConfiguration()));
  for (const Pairs& settings : transition.results)
    add(After(*from.shift, settings, transition.computed));
}

const TargetGraph::Ways& TargetGraph::WaysOf(const Owner& owner, const Target& target) {
  Visit(target);
  // Bazel resolves this attribute first, to learn whether it needs the others.
  return owner.attribute == kCompatibleWith ? nodes_[&target].entered : nodes_[&target].analysed;
}

Formula TargetGraph::When(const Owner& owner, Formula inside, Start start) {
  if (inside.is_false()) return inside;
  std::vector<Formula> all;
  for (const Target* target : owner.targets) {
    for (const Way& way : WaysOf(owner, *target)) {
      if (way.start > start) continue;
      const Formula fails = logic_.And({way.when, Shifted(way.shift, inside)});
      if (all.empty() || all.back() != fails) all.push_back(fails);
    }
  }
  return owner.targets.empty() ? inside : logic_.Or(std::move(all));
}

bool TargetGraph::IsShifted(const Owner& owner) {
  return std::ranges::any_of(owner.targets, [&](const Target* target) {
    return std::ranges::any_of(WaysOf(owner, *target),
                               [&](const Way& way) { return way.shift != unshifted_; });
  });
}

void TargetGraph::Trace(const Target* target, Way way, const Assignment& build, Inner& inner) {
  constexpr size_t kMostUsers = 10;
  const auto holds = [&](Formula formula) {
    return Circuit(logic_.budget(), formula).Holds(build);
  };
  const auto is_same = [&](const Way& other) {
    return other.shift == way.shift && other.start == way.start && holds(other.when);
  };
  const auto step_back = [&] {
    for (const Use& use : nodes_[target].uses) {
      if (use.source == nullptr ||
          Contains(inner.users, use.source, [](const auto& one) { return one.first; }))
        continue;
      for (const Way& of_user : nodes_[use.source].analysed) {
        if (std::ranges::none_of(Entering(*target, Through(use, of_user)), is_same)) continue;
        inner.users.emplace_back(use.source, use.edge != nullptr
                                                 ? use.package->attributes[use.edge->attribute].name
                                                 : "");
        target = use.source;
        way = of_user;
        return true;
      }
    }
    return false;
  };
  while (inner.users.size() < kMostUsers) {
    if ((way.shift == unshifted_ && holds(IsInWildcard(*target))) || !step_back()) return;
  }
}

TargetGraph::Inner TargetGraph::Inside(const Owner& owner, Formula inside,
                                       const Assignment& build) {
  const auto holds = [&](Formula formula) {
    return Circuit(logic_.budget(), formula).Holds(build);
  };
  for (const Target* target : owner.targets) {
    for (const Way& way : WaysOf(owner, *target)) {
      if (!holds(logic_.And({way.when, Shifted(way.shift, inside)}))) continue;
      Inner inner{build, way.shift->is_for_host, way.shift->changes, way.shift != unshifted_,
                  way.start};
      Trace(target, way, build, inner);
      const Circuit circuit(logic_.budget(), inside);
      for (const Binding test : circuit.tests()) {
        if (holds(Shifted(way.shift, logic_.Is(test)))) {
          inner.values[test.variable] = test.value;
        } else if (ValueIn(inner.values, test.variable) == test.value) {
          inner.values[test.variable] = -1;  // Some value that is not tested.
        }
      }
      return inner;
    }
  }
  return {build};
}

}  // namespace tfconfig::bazel
