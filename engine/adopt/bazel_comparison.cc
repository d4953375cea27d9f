#include "engine/adopt/bazel_comparison.h"

#include "absl/strings/match.h"

namespace tfconfig::adopt {
namespace {

// It stands for all the values that the workspace never mentions.
constexpr char kOtherValue[] = "other";

}  // namespace

BazelComparison::BazelComparison(bazel::Model& model, bool compares)
    : logic_(model.logic),
      compares_(compares),
      old_variables_(logic_.variable_count()),
      encoder_(sat_, [this](Binding test) -> std::optional<Literal> {
        const bool is_new =
            test.variable >= old_variables_ && logic_.variable(test.variable).is_free();
        if (!is_new && !absl::StrContains(logic_.variable(test.variable).name, "tfconfig_"))
          return std::nullopt;
        return Literal::Constant(test.value == 0);
      }) {
  for (VariableId id = 0; id < old_variables_; ++id) {
    const bazel::Variable& variable = logic_.variable(id);
    const bazel::Target* flag =
        variable.kind == bazel::Variable::Kind::kFlag && IsAbsoluteLabel(variable.name)
            ? model.loaded.Find(variable.name).target
            : nullptr;
    if (variable.kind == bazel::Variable::Kind::kDefine ||
        (flag != nullptr && flag->setting_type != "bool" && flag->allowed_values.empty()))
      logic_.ValueNumber(id, kOtherValue);
  }
}

std::optional<std::vector<Binding>> BazelComparison::Example(Formula formula) {
  if (formula.is_false() || !compares_) return std::nullopt;
  const std::vector<VariableId> variables = Circuit(logic_.budget(), formula).variables();
  // A free variable has one of its values. Any other may well have one that nothing mentions.
  std::vector<Literal> assumptions = {encoder_.LiteralOf(formula)};
  std::vector<Binding> unusual;
  for (const VariableId id : variables) {
    const bazel::Variable& variable = logic_.variable(id);
    std::vector<Literal> values;
    for (int value = 0;
         value < static_cast<int>(std::min(variable.values.size(), variable.allowed_count));
         ++value) {
      values.push_back(encoder_.LiteralOf(Binding{id, value}));
      if (value > 0) unusual.push_back({id, value});
    }
    if (variable.is_free()) assumptions.push_back(sat_.Or(values));
  }
  const std::vector<Literal> literals =
      Mapped(unusual, [&](Binding one) { return encoder_.LiteralOf(one); });
  if (!sat_.Solve(assumptions)) return std::nullopt;
  std::vector<Binding> example;
  for (size_t i = 0; i < unusual.size(); ++i) {
    if (sat_.IsTrue(literals[i])) example.push_back(unusual[i]);
  }
  return example;
}

bool BazelComparison::Agree(Formula first, Formula second, Formula care) {
  if (first == second) return true;
  const Formula differs =
      logic_.Or({logic_.And({first, logic_.Not(second)}), logic_.And({second, logic_.Not(first)})});
  return !Example(logic_.And({care, differs}));
}

bool BazelComparison::Agree(const bazel::Select& select, const bazel::Matching& before,
                            const bazel::Matching& after) {
  if (!Agree(before.ambiguous, after.ambiguous) || !Agree(before.unmatched, after.unmatched))
    return false;
  std::map<int, std::pair<Formula, Formula>> by_value;
  for (int i = 0; i < std::ssize(select.branches); ++i) {
    const int value = select.branches[i].value_class;
    auto& [first, second] = by_value[value == bazel::Branch::kUnknownValue ? -1 - i : value];
    first = logic_.Or({first, before.chosen[i]});
    second = logic_.Or({second, after.chosen[i]});
  }
  return std::ranges::all_of(by_value, [&](const auto& value) {
    return Agree(value.second.first, value.second.second, logic_.Not(before.ambiguous));
  });
}

}  // namespace tfconfig::adopt
