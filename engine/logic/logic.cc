#include "engine/logic/logic.h"

#include <algorithm>

#include "absl/container/flat_hash_set.h"

namespace tfconfig::bazel {

bool Variable::CanChange(int from, int to) const {
  if (from == to) return true;
  if (!is_free() || static_cast<size_t>(to) >= allowed_count) return false;
  return to != 0 || kind == Kind::kFlag;
}

Logic::Logic() : nodes_({{Logic::Node::Kind::kOr}, {Logic::Node::Kind::kAnd}}) {}

VariableId Logic::VariableNamed(Variable::Kind kind, string_view name, string_view default_value) {
  const auto [entry, is_new] =
      variable_ids_.try_emplace(std::pair(kind, std::string(name)), variables_.size());
  if (is_new) {
    variables_.push_back({kind, std::string(name)});
    ValueNumber(entry->second, default_value);
  }
  return entry->second;
}

int Logic::ValueNumber(VariableId variable, string_view value) {
  std::vector<std::string>& values = variables_[variable].values;
  const auto [entry, is_new] =
      value_numbers_.try_emplace(std::pair(variable, std::string(value)), values.size());
  if (is_new) values.emplace_back(value);
  return entry->second;
}

Formula Logic::Intern(Node node) {
  const auto [entry, is_new] = node_ids_.try_emplace(node, nodes_.size());
  if (is_new) nodes_.push_back(std::move(node));
  return entry->second;
}

Formula Logic::Is(VariableId variable, int value) {
  return Intern({Logic::Node::Kind::kIs, {}, variable, value});
}

Formula Logic::Not(Formula operand) {
  if (operand <= kTrue) return operand == kTrue ? kFalse : kTrue;
  if (nodes_[operand].kind == Logic::Node::Kind::kNot) return nodes_[operand].operands[0];
  return Intern({Logic::Node::Kind::kNot, {operand}});
}

Formula Logic::Join(Logic::Node::Kind kind, std::vector<Formula> operands) {
  const Formula neutral = kind == Logic::Node::Kind::kAnd ? kTrue : kFalse;
  std::erase(operands, neutral);
  std::ranges::sort(operands);
  operands.erase(std::unique(operands.begin(), operands.end()), operands.end());
  if (operands.empty()) return neutral;
  if (operands.size() == 1 || operands[0] <= kTrue) return operands[0];
  return Intern({kind, std::move(operands)});
}

Formula Logic::AtLeastTwo(const std::vector<Formula>& operands) {
  std::vector<Formula> pairs;
  Formula any_earlier = kFalse;
  for (const Formula operand : operands) {
    pairs.push_back(And({any_earlier, operand}));
    any_earlier = Or({any_earlier, operand});
  }
  return Or(std::move(pairs));
}

Circuit::Circuit(const Logic& logic, Formula formula) : effort_(&logic.effort()) {
  constexpr size_t kStepsPerPart = 8;
  std::vector<Formula> cone = {formula};
  absl::flat_hash_set<Formula> seen = {formula};
  for (size_t i = 0; i < cone.size(); ++i) {
    const Logic::Node& node = logic.node(cone[i]);
    size_ += 1 + node.operands.size();
    if (node.kind == Logic::Node::Kind::kIs) variables_.push_back(node.variable);
    for (const Formula operand : node.operands) {
      if (seen.insert(operand).second) cone.push_back(operand);
    }
  }
  effort_->Spend(kStepsPerPart * size_);
  std::ranges::sort(cone);  // A formula is always younger than its operands.
  std::ranges::sort(variables_);
  variables_.erase(std::unique(variables_.begin(), variables_.end()), variables_.end());
  const auto index_in = [](const std::vector<int>& sorted, int item) {
    return static_cast<int>(std::ranges::lower_bound(sorted, item) - sorted.begin());
  };
  for (const Formula member : cone) {
    Logic::Node& gate = gates_.emplace_back(logic.node(member));
    gate.variable = index_in(variables_, gate.variable);
    for (Formula& operand : gate.operands) operand = index_in(cone, operand);
  }
}

std::vector<int> Circuit::Inputs(const Assignment& base, const Assignment& changes) const {
  effort_->Spend(2 * (1 + variables_.size()));
  std::vector<int> inputs;
  inputs.reserve(variables_.size());
  for (const VariableId variable : variables_) {
    const auto changed = changes.find(variable);
    inputs.push_back(changed != changes.end() ? changed->second : ValueIn(base, variable));
  }
  return inputs;
}

bool Circuit::Holds(const std::vector<int>& inputs) const {
  effort_->Spend(2 + size_ / 4);
  std::vector<char> holds(gates_.size());
  const auto is_true = [&](int operand) { return holds[operand] != 0; };
  for (size_t i = 0; i < gates_.size(); ++i) {
    const Logic::Node& gate = gates_[i];
    switch (gate.kind) {
      case Logic::Node::Kind::kIs:
        holds[i] = static_cast<char>(inputs[gate.variable] == gate.value);
        break;
      case Logic::Node::Kind::kNot: holds[i] = static_cast<char>(!is_true(gate.operands[0])); break;
      case Logic::Node::Kind::kAnd:
        holds[i] = static_cast<char>(std::ranges::all_of(gate.operands, is_true));
        break;
      case Logic::Node::Kind::kOr:
        holds[i] = static_cast<char>(std::ranges::any_of(gate.operands, is_true));
        break;
    }
  }
  return holds.back() != 0;
}

}  // namespace tfconfig::bazel
