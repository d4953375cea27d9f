// Boolean formulas over the variables of a Bazel configuration. Equal formulas are one object, so
// what is learnt about one can be remembered by its number.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "engine/base/text.h"
#include "engine/logic/effort.h"

namespace tfconfig::bazel {

using Formula = int;
using VariableId = int;

// For some variables, the number of a value. The others have their default, which is number 0.
using Assignment = std::map<VariableId, int>;

inline int ValueIn(const Assignment& assignment, VariableId variable) {
  const auto found = assignment.find(variable);
  return found == assignment.end() ? 0 : found->second;
}

struct Variable {
  enum class Kind {
    kPlatform,  // A constraint setting, --cpu, or another option that goes with the platform.
    kFixed,     // A build setting that no flag can change.
    kDefine,    // By default it is not set, and once set it cannot be unset.
    kListItem,  // Whether --copt or the like has one value. Likewise.
    kFlag,      // Any other option or build setting.
  };

  Kind kind = Kind::kFlag;
  std::string name;
  std::vector<std::string> values;  // Those that the workspace mentions.
  size_t allowed_count = SIZE_MAX;  // Values from this number on are refused by the flag.

  bool is_free() const { return kind != Kind::kPlatform && kind != Kind::kFixed; }
  bool CanChange(int from, int to) const;
};

class Logic {
 public:
  static constexpr Formula kFalse = 0;
  static constexpr Formula kTrue = 1;

  struct Node {
    enum class Kind { kIs, kNot, kAnd, kOr };
    Kind kind = Kind::kOr;
    std::vector<Formula> operands;
    VariableId variable = 0;
    int value = 0;

    bool operator==(const Node&) const = default;
    template <typename H>
    friend H AbslHashValue(H hash, const Node& node) {
      return H::combine(std::move(hash), node.kind, node.operands, node.variable, node.value);
    }
  };

  Logic();

  // These two add what is not there yet.
  VariableId VariableNamed(Variable::Kind kind, string_view name, string_view default_value);
  int ValueNumber(VariableId variable, string_view value);
  Variable& variable(VariableId id) { return variables_[id]; }
  const Variable& variable(VariableId id) const { return variables_[id]; }

  Formula Is(VariableId variable, int value);
  Formula Not(Formula operand);
  Formula And(std::vector<Formula> operands) { return Join(Node::Kind::kAnd, std::move(operands)); }
  Formula Or(std::vector<Formula> operands) { return Join(Node::Kind::kOr, std::move(operands)); }

  Formula AtLeastTwo(const std::vector<Formula>& operands);

  const Node& node(Formula formula) const { return nodes_[formula]; }

  Effort& effort() const { return effort_; }

 private:
  Formula Join(Node::Kind kind, std::vector<Formula> operands);
  Formula Intern(Node node);

  std::vector<Variable> variables_;
  absl::flat_hash_map<std::pair<Variable::Kind, std::string>, VariableId> variable_ids_;
  absl::flat_hash_map<std::pair<VariableId, std::string>, int> value_numbers_;
  std::vector<Node> nodes_;
  absl::flat_hash_map<Node, Formula> node_ids_;
  mutable Effort effort_;
};

// One formula, laid out to be evaluated many times without recursion.
class Circuit {
 public:
  Circuit(const Logic& logic, Formula formula);

  // Ascending.
  const std::vector<VariableId>& variables() const { return variables_; }

  // Operands come first, and the formula is the last. Operands are indexes into this list, and
  // variables into variables().
  const std::vector<Logic::Node>& gates() const { return gates_; }
  size_t size() const { return size_; }

  // The value of each of variables(): from `changes` if it is there, else from `base`.
  std::vector<int> Inputs(const Assignment& base, const Assignment& changes = {}) const;
  bool Holds(const std::vector<int>& inputs) const;
  bool Holds(const Assignment& base, const Assignment& changes = {}) const {
    return Holds(Inputs(base, changes));
  }

 private:
  Effort* effort_;
  size_t size_ = 0;  // Gates and operands.
  std::vector<VariableId> variables_;
  std::vector<Logic::Node> gates_;
};

}  // namespace tfconfig::bazel
