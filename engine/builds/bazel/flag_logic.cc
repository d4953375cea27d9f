#include "engine/builds/bazel/flag_logic.h"

namespace tfconfig::bazel {

bool Variable::CanChange(int from, int to) const {
  if (from == to) return true;
  if (!is_free() || is_internal || static_cast<size_t>(to) >= allowed_count) return false;
  // What the rc file sets for every build, people change only to what the project knows of.
  if (from != 0 && kind == Kind::kFlag) return named.contains(to);
  return to != 0 || kind == Kind::kFlag;
}

VariableId FlagLogic::VariableNamed(Variable::Kind kind, string_view name,
                                    string_view default_value) {
  const auto [entry, is_new] =
      variable_ids_.try_emplace(std::pair(kind, std::string(name)), variables_.size());
  if (is_new) {
    variables_.push_back({kind, std::string(name)});
    ValueNumber(entry->second, default_value);
  }
  return entry->second;
}

int FlagLogic::ValueNumber(VariableId variable, string_view value) {
  std::vector<std::string>& values = variables_[variable].values;
  const auto [entry, is_new] =
      value_numbers_.try_emplace(std::pair(variable, std::string(value)), values.size());
  if (is_new) values.emplace_back(value);
  return entry->second;
}

Binding FlagLogic::Named(Binding value) {
  if (!is_closed_) variables_[value.variable].named.insert(value.value);
  return value;
}

void FlagLogic::CloseValues() {
  is_closed_ = true;
  for (Variable& one : variables_) one.early_count = one.values.size();
}

}  // namespace tfconfig::bazel
