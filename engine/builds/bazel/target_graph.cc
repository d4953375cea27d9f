#include "engine/builds/bazel/target_graph.h"

#include "absl/strings/str_cat.h"
#include "engine/base/caps.h"

namespace tfconfig::bazel {
namespace {

using TargetsByLabel = absl::flat_hash_map<size_t, const Target*>;

bool SetsFlags(const Transition* transition) {
  return transition != nullptr && transition->kind == Transition::Kind::kSetsFlags;
}

bool HasFlagTransition(const Package* package) {
  return std::ranges::any_of(package->attributes,
                             [](const EdgeAttribute& one) { return SetsFlags(&one.transition); }) ||
         std::ranges::any_of(package->targets, [](const auto& one) {
           return SetsFlags(one.second->transition.get());
         });
}

// A label of an output stands for the target that makes it.
TargetsByLabel IndexTargets(const PackageSet& loaded, bool only_manual) {
  TargetsByLabel index;
  const auto add = [&](size_t hash, const Target* target) {
    if (!only_manual || target->role == Target::Role::kManual) index.try_emplace(hash, target);
  };
  for (const Package* package : loaded.packages()) {
    for (const auto& entry : package->targets) add(entry.second->label_hash, entry.second.get());
    for (const auto& [hash, target] : package->outputs) add(hash, target);
  }
  return index;
}

// All that some transition which sets flags leads to, at any depth.
absl::flat_hash_set<const Target*> BehindTransitions(const PackageSet& loaded,
                                                     const TargetsByLabel& index) {
  absl::flat_hash_map<const Target*, std::span<const Edge>> edges_from;
  absl::flat_hash_set<const Target*> behind;
  std::vector<const Target*> open;
  const auto follow = [&](const Edge& edge) {
    const auto found = index.find(edge.label_hash);
    if (found != index.end() && behind.insert(found->second).second) open.push_back(found->second);
  };
  for (const Package* package : loaded.packages()) {
    for (const Edge& edge : package->edges) {
      if (edge.source == nullptr) continue;
      // Those of one target lie together.
      std::span<const Edge>& own = edges_from[edge.source];
      own = {own.empty() ? &edge : own.data(), &edge + 1};
      if (SetsFlags(edge.source->transition.get()) ||
          SetsFlags(&package->attributes[edge.attribute].transition))
        follow(edge);
    }
  }
  while (!open.empty()) {
    const std::span<const Edge> edges = edges_from[open.back()];
    open.pop_back();
    for (const Edge& edge : edges) follow(edge);
  }
  return behind;
}

// As a transition names it.
std::string OptionOf(const Variable& variable) {
  if (variable.kind == Variable::Kind::kDefine) return "define";
  const bool is_item = variable.kind == Variable::Kind::kListItem;
  return is_item ? variable.name.substr(0, variable.name.find('=')) : variable.name;
}

bool IsNativeOption(const Variable& variable) {
  return variable.kind == Variable::Kind::kListItem ||
         (variable.kind == Variable::Kind::kFlag && variable.name.find("//") == std::string::npos);
}

}  // namespace

TargetGraph::TargetGraph(PackageSet& loaded, Flags& options, Conditions& conditions,
                         const Builds& builds, BazelVersion version)
    : loaded_(loaded),
      options_(options),
      logic_(options.logic()),
      conditions_(conditions),
      builds_(builds),
      version_(version),
      unshifted_(&*shifts_.insert(Shift()).first) {}

// A wildcard builds an ordinary target anyway, so its users matter only if they change its flags.
void TargetGraph::FindUses() {
  has_uses_ = true;
  const bool has_transitions = std::ranges::any_of(loaded_.packages(), HasFlagTransition);
  TargetsByLabel index = IndexTargets(loaded_, !has_transitions);
  if (has_transitions) {
    const absl::flat_hash_set<const Target*> behind = BehindTransitions(loaded_, index);
    absl::erase_if(index, [&](const auto& entry) {
      return entry.second->role != Target::Role::kManual && !behind.contains(entry.second);
    });
  }
  if (index.empty()) return;
  for (const Package* package : loaded_.packages()) {
    for (const Edge& edge : package->edges) {
      const auto found = index.find(edge.label_hash);
      if (found != index.end() && found->second != edge.source)
        nodes_[found->second].uses.push_back({package, &edge});
    }
  }
  // A package that ran again, with a placeholder filled in, has the same users.
  for (const Package* package : loaded_.packages()) {
    if (package->filled.empty()) continue;
    for (const auto& entry : package->targets) {
      const auto first = index.find(entry.second->label_hash);
      if (first != index.end()) nodes_[entry.second.get()].uses = nodes_[first->second].uses;
    }
  }
}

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
      enter(node.uses[path.back().second++].edge->source);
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

void TargetGraph::Settle(const Target& target, Node& node) {
  Ways asked;
  if (target.role == Target::Role::kOrdinary) {
    asked.push_back({unshifted_, Start::kWildcard, Logic::kTrue});
  } else if (target.role == Target::Role::kToolchain) {
    asked.push_back({unshifted_, Start::kToolchain, Logic::kTrue});
  } else if (node.uses.empty()) {
    asked.push_back({unshifted_, Start::kName, Logic::kTrue});
  }
  for (const Use& use : node.uses) {
    if (use.edge->source == nullptr) continue;
    const Formula is_followed = IsFollowed(use);
    for (Way way : nodes_[use.edge->source].analysed) {
      way.when = logic_.And({way.when, Shifted(way.shift, is_followed)});
      AddWays(asked, way, use.package->attributes[use.edge->attribute].transition);
    }
  }
  node.entered.clear();
  node.analysed.clear();
  for (const Way& way : asked)
    AddWays(node.entered, way, target.transition != nullptr ? *target.transition : Transition());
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
  if (use.edge->use == Edge::kAlways) return IsLoaded(*use.package);
  const Matching* matching = conditions_.Match(use.package->selects[use.edge->use].select);
  if (matching == nullptr) return Logic::kFalse;
  return logic_.And({IsLoaded(*use.package), matching->chosen[use.edge->branch],
                     logic_.Not(matching->ambiguous)});
}

void TargetGraph::AddWays(Ways& ways, const Way& from, const Transition& transition) {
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
  if (transition.kind == Transition::Kind::kNone) add(from.shift);
  if (transition.kind == Transition::Kind::kToHost) add(ForHost(*from.shift));
  for (const Pairs& settings : transition.results)
    add(After(*from.shift, settings, transition.computed));
}

// A tool keeps the defines and the build settings of its user.
const TargetGraph::Shift* TargetGraph::ForHost(const Shift& outer) {
  Shift shift{.is_for_host = true, .values = outer.values, .computed = outer.computed};
  std::erase_if(shift.values, [&](const auto& entry) {
    const Variable& variable = logic_.variable(entry.first);
    return variable.kind == Variable::Kind::kPlatform || IsNativeOption(variable);
  });
  const Binding optimised = *options_.Native("compilation_mode", "opt");
  shift.values[optimised.variable] = optimised.value;
  return &*shifts_.insert(std::move(shift)).first;
}

// Null if it sets a platform that is not known.
const TargetGraph::Shift* TargetGraph::After(const Shift& outer, const Pairs& settings,
                                             const std::vector<std::string>& computed) {
  if (Contains(computed, "platforms") || Contains(computed, "cpu")) return nullptr;
  const Budget budget = std::exchange(logic_.budget(), {});  // The graph is not one question's.
  const FlagEffects effects = options_.Read(Mapped(
      settings, [](const auto& one) { return absl::StrCat("--", one.first, "=", one.second); }));
  logic_.budget() = budget;
  Shift shift = outer;
  if (Contains(settings, "platforms", &Pairs::value_type::first)) {
    const std::optional<Assignment> platform = builds_.ValuesOfPlatform(effects.platform);
    if (!platform) return nullptr;
    shift.has_own_platform = true;
    std::erase_if(shift.values, [&](const auto& one) { return options_.IsConstraint(one.first); });
    Overlay(shift.values, *platform);
  }
  Overlay(shift.values, effects.values);
  for (const std::string& name : computed)
    shift.computed.insert(name.find("//") == std::string::npos ? name
                                                               : options_.FollowAliases(name));
  std::erase_if(shift.values, [&](const auto& one) {
    return Contains(computed, OptionOf(logic_.variable(one.first)));
  });
  return &*shifts_.insert(std::move(shift)).first;
}

Formula TargetGraph::ShiftedTest(const Shift& shift, Binding test) {
  if (shift.values.contains(test.variable) ||
      (shift.has_own_platform && options_.IsConstraint(test.variable)))
    return Constant(ValueIn(shift.values, test.variable) == test.value);
  const Variable& variable = logic_.variable(test.variable);
  if (shift.computed.contains(OptionOf(variable))) {
    const VariableId unknown =
        logic_.VariableNamed(Variable::Kind::kComputed, "transition " + variable.name, "");
    logic_.variable(unknown).is_internal = true;
    return logic_.Is({unknown, logic_.ValueNumber(unknown, absl::StrCat(test.value))});
  }
  if (shift.is_for_host && IsNativeOption(variable)) return Constant(test.value == 0);
  if (!shift.is_for_host || variable.kind != Variable::Kind::kPlatform) return logic_.Is(test);
  std::vector<Formula> hosts;
  for (const auto& [is_host, values] : builds_.hosts()) {
    if (ValueIn(values, test.variable) == test.value) hosts.push_back(logic_.Is(is_host));
  }
  return logic_.Or(std::move(hosts));
}

Formula TargetGraph::Shifted(const Shift* shift, Formula formula) {
  if (shift == unshifted_) return formula;
  const auto of_test = [this, shift](Formula part) {
    return part.kind() == Formula::Kind::kIs ? std::optional(ShiftedTest(*shift, part.test()))
                                             : std::nullopt;
  };
  return translations_.try_emplace(shift, logic_, of_test).first->second(formula);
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

TargetGraph::Inner TargetGraph::Inside(const Owner& owner, Formula inside,
                                       const Assignment& build) {
  const auto holds = [&](Formula formula) {
    return Circuit(logic_.budget(), formula).Holds(build);
  };
  for (const Target* target : owner.targets) {
    for (const Way& way : WaysOf(owner, *target)) {
      if (!holds(logic_.And({way.when, Shifted(way.shift, inside)}))) continue;
      Inner inner{build, way.shift->is_for_host, way.shift != unshifted_};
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
