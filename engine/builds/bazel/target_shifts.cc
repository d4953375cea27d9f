// How TargetGraph reads a formula in a configuration that transitions have changed.
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "engine/builds/bazel/target_graph.h"

namespace tfconfig::bazel {
namespace {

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

// A tool keeps the defines and the build settings of its user.
const TargetGraph::Shift* TargetGraph::ForHost(const Shift& outer, bool is_final) {
  Shift shift{.is_for_host = true,
              .is_final = is_final,
              .values = outer.values,
              .computed = outer.computed};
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
  const std::vector<std::string> flags = Mapped(
      settings, [](const auto& one) { return absl::StrCat("--", one.first, "=", one.second); });
  const FlagEffects effects = options_.Read(flags);
  logic_.budget() = budget;
  Shift shift = outer;
  shift.changes = absl::StrJoin(flags, " ");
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

}  // namespace tfconfig::bazel
