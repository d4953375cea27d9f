#include "engine/lint/flag_search.h"

namespace tfconfig::lint {

FlagSearch::FlagSearch(const bazel::FlagLogic& logic, const Circuit& circuit)
    : logic_(logic), circuit_(circuit), encoder_(sat_, [&logic](Binding test) {
        const bool is_allowed =
            static_cast<size_t>(test.value) < logic.variable(test.variable).allowed_count;
        return is_allowed ? std::nullopt : std::optional(Literal::Constant(false));
      }) {
  constexpr size_t kStepsToStart = 3000;
  constexpr size_t kStepsPerPart = 50;
  logic.budget().Spend(kStepsToStart + kStepsPerPart * circuit.size());
  sat_.Add({encoder_.LiteralOf(circuit.formula())});
}

// That the variable has a value which a flag can give it.
Literal FlagSearch::CanReach(VariableId id, int from) {
  const bazel::Variable& variable = logic_.variable(id);
  // The circuit cannot tell apart the values that it does not test.
  for (int value = 0; value < static_cast<int>(variable.early_count); ++value) {
    if (value == from || std::ranges::binary_search(circuit_.tests(), Binding{id, value})) continue;
    encoder_.LiteralOf(Binding{id, value});
    if (value > 0) break;  // Not every flag can go back to its default.
  }
  std::vector<Literal> reachable;
  for (const auto& [value, literal] : encoder_.ValuesOf(id)) {
    if (variable.CanChange(from, value)) reachable.push_back(literal);
  }
  return sat_.Or(reachable);
}

// Real conditions need a handful of conflicts.
bool FlagSearch::Solve(Literals given) {
  constexpr size_t kStepsPerConflict = 1500;
  logic_.budget().Spend(4 * circuit_.size());
  for (int conflicts = 50;; conflicts += conflicts / 2) {
    if (const std::optional<bool> holds = sat_.SolveWithin(conflicts, given)) return *holds;
    logic_.budget().Spend(conflicts * (kStepsPerConflict + circuit_.size() / 8));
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

std::optional<Assignment> FlagSearch::FewestChanges(const std::vector<int>& inputs,
                                                    MayChange may_change, size_t to_beat) {
  constexpr size_t kMostToMinimise = 12;  // Beyond it, the changes are only minimal: none can go.
  std::vector<Literal> given;
  std::vector<VariableId> open;
  std::vector<Literal> unchanged;
  for (size_t i = 0; i < inputs.size(); ++i) {
    const VariableId id = circuit_.variables()[i];
    const Literal same = encoder_.LiteralOf(Binding{id, inputs[i]});
    if (!logic_.variable(id).is_free() || !may_change(id)) {
      given.push_back(same);
      continue;
    }
    given.push_back(CanReach(id, inputs[i]));
    open.push_back(id);
    unchanged.push_back(same);
  }
  logic_.budget().Spend(50 * inputs.size());
  if (!Solve(given)) return std::nullopt;

  std::vector<size_t> changed = sat_.UnmetWishes(unchanged, given);
  if (changed.size() > 1 && changed.size() <= kMostToMinimise) {
    const std::vector<Literal> at_least = AtLeast(Mapped(unchanged, Sat::Not), changed.size() + 1);
    size_t count = changed.size();
    for (given.push_back(!at_least[count]); Solve(given);) given.back() = !at_least[--count];
    given.back() = !at_least[count + 1];
    changed = sat_.UnmetWishes(unchanged, given);
  }
  if (changed.size() >= to_beat) return std::nullopt;

  for (size_t i = 0; i < open.size(); ++i) {
    if (!std::ranges::binary_search(changed, i)) given.push_back(unchanged[i]);
  }
  Assignment changes;
  for (const size_t index : changed) {
    auto value = encoder_.ValuesOf(open[index]).begin();
    for (given.push_back(value->second); !Solve(given);) given.back() = (++value)->second;
    changes[open[index]] = value->first;
  }
  return changes;
}

}  // namespace tfconfig::lint
