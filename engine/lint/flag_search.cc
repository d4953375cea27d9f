#include "engine/lint/flag_search.h"

namespace tfconfig::lint {

// Real conditions need a handful. Aliases can spell any puzzle, and lint has to end.
constexpr int kMaxConflicts = 20'000;

using Gate = bazel::Logic::Node;

FlagSearch::FlagSearch(const bazel::Logic& logic, const bazel::Circuit& circuit)
    : logic_(logic), circuit_(circuit) {
  for (const bazel::VariableId id : circuit.variables()) {
    const bazel::Variable& variable = logic.variable(id);
    std::vector<Literal>& values = has_value_.emplace_back();
    Literal any_earlier = Literal::Constant(false);
    for (size_t i = 0; i < variable.values.size(); ++i) {
      const Literal value =
          i < variable.allowed_count ? sat_.NewVariable() : Literal::Constant(false);
      sat_.Add({!value, !any_earlier});
      any_earlier = sat_.Or({any_earlier, value});
      values.push_back(value);
    }
  }
  std::vector<Literal> outputs;
  for (const Gate& gate : circuit.gates()) {
    std::vector<Literal> operands;
    operands.reserve(gate.operands.size());
    for (const int operand : gate.operands) operands.push_back(outputs[operand]);
    switch (gate.kind) {
      case Gate::Kind::kIs: outputs.push_back(has_value_[gate.variable][gate.value]); break;
      case Gate::Kind::kNot: outputs.push_back(!operands[0]); break;
      case Gate::Kind::kAnd: outputs.push_back(sat_.And(operands)); break;
      case Gate::Kind::kOr: outputs.push_back(sat_.Or(operands)); break;
    }
  }
  sat_.Add({outputs.back()});
}

std::optional<bool> FlagSearch::CanEverHold() { return sat_.SolveWithin(kMaxConflicts); }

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
    const Literal same = has_value_[i][inputs[i]];
    if (!variable.is_free() || !may_change(circuit_.variables()[i])) {
      given.push_back(same);
      continue;
    }
    std::vector<Literal> reachable;
    for (int value = 0; value < std::ssize(has_value_[i]); ++value) {
      if (variable.CanChange(inputs[i], value)) reachable.push_back(has_value_[i][value]);
    }
    given.push_back(sat_.Or(reachable));
    open.push_back(i);
    unchanged.push_back(same);
  }
  if (sat_.SolveWithin(kMaxConflicts, given) != true) return std::nullopt;

  std::vector<size_t> changed = sat_.UnmetWishes(unchanged, given);
  if (changed.size() > 1 && changed.size() <= kMostToMinimise) {
    std::vector<Literal> differs;
    differs.reserve(unchanged.size());
    for (const Literal same : unchanged) differs.push_back(!same);
    const std::vector<Literal> at_least = AtLeast(differs, changed.size() + 1);
    size_t count = changed.size();
    for (given.push_back(!at_least[count]); sat_.SolveWithin(kMaxConflicts, given) == true;)
      given.back() = !at_least[--count];
    given.back() = !at_least[count + 1];
    changed = sat_.UnmetWishes(unchanged, given);
  }
  if (changed.size() >= limit) return std::nullopt;

  for (size_t i = 0; i < open.size(); ++i) {
    if (!std::ranges::binary_search(changed, i)) given.push_back(unchanged[i]);
  }
  bazel::Assignment changes;
  for (const size_t index : changed) {
    const std::vector<Literal>& values = has_value_[open[index]];
    int value = 0;
    for (given.push_back(values[0]); !sat_.Solve(given);) given.back() = values.at(++value);
    changes[circuit_.variables()[open[index]]] = value;
  }
  return changes;
}

}  // namespace tfconfig::lint
