// One formula, laid out to be evaluated many times without recursion.
#pragma once

#include <map>
#include <vector>

#include "engine/base/budget.h"
#include "engine/logic/formula.h"

namespace tfconfig {

// For some variables, the number of a value. The others have their default, which is number 0.
using Assignment = std::map<VariableId, int>;

inline int ValueIn(const Assignment& assignment, VariableId variable) {
  const auto found = assignment.find(variable);
  return found == assignment.end() ? 0 : found->second;
}

class Circuit {
 public:
  // Making and using it spends from `budget`.
  Circuit(Budget& budget, Formula formula);

  Formula formula() const { return formula_; }
  const std::vector<Binding>& tests() const { return tests_; }             // Ascending.
  const std::vector<VariableId>& variables() const { return variables_; }  // Likewise.
  size_t size() const { return gates_.size() + operands_.size(); }

  // The value of each of variables(): from `changes` if it is there, else from `base`.
  std::vector<int> Inputs(const Assignment& base, const Assignment& changes = {}) const;
  bool Holds(const std::vector<int>& inputs) const;
  bool Holds(const Assignment& base, const Assignment& changes = {}) const {
    return Holds(Inputs(base, changes));
  }

 private:
  template <typename, typename>
  friend class Translation;

  struct Gate {
    Formula::Kind kind;
    size_t operand_count;
    Binding test;  // Its variable is an index into variables().
  };

  // Each gives the index of a new gate.
  int Add(Formula::Kind kind, const std::vector<int>& operands, Binding test = {});
  int Not(int operand) { return Add(Formula::Kind::kNot, {operand}); }
  int And(const std::vector<int>& operands) { return Add(Formula::Kind::kAnd, operands); }
  int Or(const std::vector<int>& operands) { return Add(Formula::Kind::kOr, operands); }

  Budget* budget_;
  Formula formula_;
  std::vector<Binding> tests_;
  std::vector<VariableId> variables_;
  std::vector<Gate> gates_;    // Operands come first, and the formula is the last.
  std::vector<int> operands_;  // Of each gate in turn.
};

}  // namespace tfconfig
