#include "engine/logic/circuit.h"

#include <algorithm>
#include <optional>

#include "engine/logic/translation.h"

namespace tfconfig {

Circuit::Circuit(Budget& budget, Formula formula) : budget_(&budget), formula_(formula) {
  Translation<Circuit, int>(*this, [&](Formula part) -> std::optional<int> {
    if (part.kind() != Formula::Kind::kIs) return std::nullopt;
    return Add(part.kind(), {}, tests_.emplace_back(part.test()));
  })(formula);
  constexpr size_t kStepsPerPart = 8;
  budget.Spend(kStepsPerPart * size());
  std::ranges::sort(tests_);
  for (const Binding& test : tests_) {
    if (variables_.empty() || variables_.back() != test.variable)
      variables_.push_back(test.variable);
  }
  for (Gate& gate : gates_)
    gate.test.variable =
        std::ranges::lower_bound(variables_, gate.test.variable) - variables_.begin();
}

int Circuit::Add(Formula::Kind kind, const std::vector<int>& operands, Binding test) {
  gates_.push_back({kind, operands.size(), test});
  Append(operands_, operands);
  return static_cast<int>(gates_.size()) - 1;
}

std::vector<int> Circuit::Inputs(const Assignment& base, const Assignment& changes) const {
  budget_->Spend(2 * (1 + variables_.size()));
  std::vector<int> inputs;
  inputs.reserve(variables_.size());
  for (const VariableId variable : variables_) {
    const auto changed = changes.find(variable);
    inputs.push_back(changed != changes.end() ? changed->second : ValueIn(base, variable));
  }
  return inputs;
}

bool Circuit::Holds(const std::vector<int>& inputs) const {
  budget_->Spend(2 + size() / 4);
  std::vector<char> holds(gates_.size());
  const int* operand = operands_.data();
  for (size_t i = 0; i < gates_.size(); ++i) {
    const auto& [kind, count, test] = gates_[i];
    size_t true_ones = 0;
    for (size_t k = 0; k < count; ++k) true_ones += holds[*operand++];
    bool is_true = kind == Formula::Kind::kAnd ? true_ones == count : true_ones > 0;
    if (kind == Formula::Kind::kNot) is_true = !is_true;
    if (kind == Formula::Kind::kIs) is_true = inputs[test.variable] == test.value;
    holds[i] = static_cast<char>(is_true);
  }
  return holds.back() != 0;
}

}  // namespace tfconfig
