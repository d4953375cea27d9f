// Formulas over the variables of a Bazel configuration, and what those variables are.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "engine/base/text.h"
#include "engine/logic/circuit.h"

namespace tfconfig::bazel {

struct Variable {
  enum class Kind {
    kPlatform,  // A constraint setting, --cpu, or another option that goes with the platform.
    kFixed,     // A build setting that no flag can change.
    kDefine,    // By default it is not set, and once set it cannot be unset.
    kListItem,  // Whether --copt or the like has one value. Likewise.
    kFlag,      // Any other option or build setting.
    kFilled,    // Whether a placeholder of a template was filled in as true.
    kComputed,  // What a rule works out, or another thing that reading cannot tell.
  };

  Kind kind = Kind::kFlag;
  std::string name;
  std::vector<std::string> values;  // Those that the workspace mentions.
  size_t allowed_count = SIZE_MAX;  // Values from this number on are refused by the flag.
  size_t early_count = 1;           // Those that it had at CloseValues.
  std::set<int> named;              // Those that an rc line or a setting names, until then.
  bool is_internal = false;         // No user sets it.

  bool is_free() const { return kind != Kind::kPlatform && kind != Kind::kFixed; }
  bool has_flag() const { return is_free() && kind != Kind::kFilled && kind != Kind::kComputed; }
  bool CanChange(int from, int to) const;
};

class FlagLogic : public Logic {
 public:
  // These two add what is not there yet.
  VariableId VariableNamed(Variable::Kind kind, string_view name, string_view default_value);
  int ValueNumber(VariableId variable, string_view value);
  int variable_count() const { return static_cast<int>(variables_.size()); }
  Variable& variable(VariableId id) { return variables_[id]; }
  const Variable& variable(VariableId id) const { return variables_[id]; }

  // The values that are mentioned from now on are none that a search tries of its own accord. So
  // what one rule of lint comes upon does not change the findings of the next.
  void CloseValues();
  // Returns the value, and until then records it as one to try.
  Binding Named(Binding value);

  // What the question that is being asked may take. Aliases can pose any puzzle, and lint has to
  // end. A step is about as long as one of Starlark's.
  Budget& budget() const { return budget_; }

 private:
  std::vector<Variable> variables_;
  absl::flat_hash_map<std::pair<Variable::Kind, std::string>, VariableId> variable_ids_;
  absl::flat_hash_map<std::pair<VariableId, std::string>, int> value_numbers_;
  bool is_closed_ = false;
  mutable Budget budget_;
};

}  // namespace tfconfig::bazel
