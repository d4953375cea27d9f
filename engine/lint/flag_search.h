// Asks the SAT solver which flags make a formula hold. Its work counts as the Logic's effort.
#pragma once

#include <map>
#include <optional>
#include <set>

#include "absl/functional/function_ref.h"
#include "engine/logic/logic.h"
#include "engine/logic/sat.h"

namespace tfconfig::lint {

class FlagSearch {
 public:
  using MayChange = absl::FunctionRef<bool(bazel::VariableId)>;

  // Both must outlive this.
  FlagSearch(const bazel::Logic& logic, const bazel::Circuit& circuit);

  // On any platform, real or not, and with any flags, even values that nobody mentions.
  bool CanEverHold() { return Solve({}); }

  // The fewest changes to `inputs` that make it hold, if fewer than `limit` do. Of equally few, it
  // changes the later variables, to their earlier values.
  std::optional<bazel::Assignment> FewestChanges(const std::vector<int>& inputs,
                                                 MayChange may_change, size_t limit);

 private:
  // A variable may have thousands of values, so only those that matter get a literal.
  struct Input {
    std::map<int, Literal> has_value;
    std::set<int> tested;  // The values that the circuit names. It cannot tell the others apart.
    Literal has_any = Literal::Constant(false);
  };

  Literal HasValue(size_t input, int value);
  Literal CanReach(size_t input, int from);
  bool Solve(Literals given);
  std::vector<Literal> AtLeast(const std::vector<Literal>& literals, size_t most);

  const bazel::Logic& logic_;
  const bazel::Circuit& circuit_;
  Sat sat_;
  std::vector<Input> inputs_;
};

}  // namespace tfconfig::lint
