#include "engine/lint/flag_search.h"

namespace tfconfig::lint {

using Gate = bazel::Logic::Node;

FlagSearch::FlagSearch(const bazel::Logic& logic, const bazel::Circuit& circuit)
    : logic_(logic), circuit_(circuit), inputs_(circuit.variables().size()) {
  constexpr size_t kStepsToStart = 3000;
  constexpr size_t kStepsPerPart = 50;
  logic.effort().Spend(kStepsToStart + kStepsPerPart * circuit.size());
  std::vector<Literal> outputs;
  for (const Gate& gate : circuit.gates()) {
    std::vector<Literal> operands;
    operands.reserve(gate.operands.size());
    for (const int operand : gate.operands) operands.push_back(outputs[operand]);
    switch (gate.kind) {
      case Gate::Kind::kIs:
        inputs_[gate.variable].tested.insert(gate.value);
        outputs.push_back(HasValue(gate.variable, gate.value));
        break;
      case Gate::Kind::kNot: outputs.push_back(!operands[0]); break;
      case Gate::Kind::kAnd: outputs.push_back(sat_.And(operands)); break;
      case Gate::Kind::kOr: outputs.push_back(sat_.Or(operands)); break;
    }
  }
  sat_.Add({outputs.back()});
}

Literal FlagSearch::HasValue(size_t input, int value) {
  if (static_cast<size_t>(value) >= logic_.variable(circuit_.variables()[input]).allowed_count)
    return Literal::Constant(false);
  Input& known = inputs_[input];
  if (const auto found = known.has_value.find(value); found != known.has_value.end())
    return found->second;
  const Literal literal = sat_.NewVariable();
  sat_.Add({!literal, !known.has_any});
  known.has_any = sat_.Or({known.has_any, literal});
  known.has_value.emplace(value, literal);
  return literal;
}

// That the input has a value which a flag can give it.
Literal FlagSearch::CanReach(size_t input, int from) {
  const bazel::Variable& variable = logic_.variable(circuit_.variables()[input]);
  for (int value = 0; value < std::ssize(variable.values); ++value) {
    if (value == from || inputs_[input].tested.contains(value)) continue;
    HasValue(input, value);
    if (value > 0) break;  // Not every flag can go back to its default.
  }
  std::vector<Literal> reachable;
  for (const auto& [value, literal] : inputs_[input].has_value) {
    if (variable.CanChange(from, value)) reachable.push_back(literal);
  }
  return sat_.Or(reachable);
}

// Real conditions need a handful of conflicts.
bool FlagSearch::Solve(Literals given) {
  constexpr size_t kStepsPerConflict = 1500;
  logic_.effort().Spend(4 * circuit_.size());
  for (int conflicts = 50;; conflicts += conflicts / 2) {
    if (const std::optional<bool> holds = sat_.SolveWithin(conflicts, given)) return *holds;
    logic_.effort().Spend(conflicts * (kStepsPerConflict + circuit_.size() / 8));
  }
}

// Element k holds when at least k of the literals do, up to k = most.
std::vector<Literal> FlagSearch::AtLeast(const std::vector<Literal>& literals, size_t most) {
  std::vector<Literal> counts(most + 1, Literal::Constant(false));
  counts[0] = Literal::Constant(true);
  for (const Literal literal : literals) {
    for (size_t k = most; k > 0; --k)
      counts[k] = sat_.Or({counts[k], sat_.And({counts[k - 1], literal})});
  }
  return counts;
}

std::optional<bazel::Assignment> FlagSearch::FewestChanges(const std::vector<int>& inputs,
                                                           MayChange may_change, size_t limit) {
  constexpr size_t kMostToMinimise = 12;  // Beyond it, the changes are only minimal: none can go.
  std::vector<Literal> given;
  std::vector<size_t> open;
  std::vector<Literal> unchanged;
  for (size_t i = 0; i < inputs.size(); ++i) {
    const bazel::Variable& variable = logic_.variable(circuit_.variables()[i]);
    const Literal same = HasValue(i, inputs[i]);
    if (!variable.is_free() || !may_change(circuit_.variables()[i])) {
      given.push_back(same);
      continue;
    }
    given.push_back(CanReach(i, inputs[i]));
    open.push_back(i);
    unchanged.push_back(same);
  }
  logic_.effort().Spend(50 * inputs.size());
  if (!Solve(given)) return std::nullopt;

  std::vector<size_t> changed = sat_.UnmetWishes(unchanged, given);
  if (changed.size() > 1 && changed.size() <= kMostToMinimise) {
    std::vector<Literal> differs;
    differs.reserve(unchanged.size());
    for (const Literal same : unchanged) differs.push_back(!same);
    const std::vector<Literal> at_least = AtLeast(differs, changed.size() + 1);
    size_t count = changed.size();
    for (given.push_back(!at_least[count]); Solve(given);) given.back() = !at_least[--count];
    given.back() = !at_least[count + 1];
    changed = sat_.UnmetWishes(unchanged, given);
  }
  if (changed.size() >= limit) return std::nullopt;

  for (size_t i = 0; i < open.size(); ++i) {
    if (!std::ranges::binary_search(changed, i)) given.push_back(unchanged[i]);
  }
  bazel::Assignment changes;
  for (const size_t index : changed) {
    auto value = inputs_[open[index]].has_value.begin();
    for (given.push_back(value->second); !Solve(given);) given.back() = (++value)->second;
    changes[circuit_.variables()[open[index]]] = value->first;
  }
  return changes;
}

}  // namespace tfconfig::lint
