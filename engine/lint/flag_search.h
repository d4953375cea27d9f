// Asks the SAT solver which flags make a formula hold. Its work is taken from the logic's budget.
#pragma once

#include <optional>

#include "absl/functional/function_ref.h"
#include "engine/builds/bazel/flag_logic.h"
#include "engine/logic/encoder.h"

namespace tfconfig::lint {

class FlagSearch {
 public:
  using MayChange = absl::FunctionRef<bool(VariableId)>;

  // Both must outlive this.
  FlagSearch(const bazel::FlagLogic& logic, const Circuit& circuit);

  // On any platform, real or not, and with any flags, even values that nobody mentions.
  bool CanEverHold() { return Solve({}); }

  // The fewest changes to `inputs` that make it hold, if fewer than `to_beat` do. Of equally few,
  // it changes the later variables, to their earlier values.
  std::optional<Assignment> FewestChanges(const std::vector<int>& inputs, MayChange may_change,
                                          size_t to_beat);

 private:
  Literal CanReach(VariableId id, int from);
  bool Solve(Literals given);
  std::vector<Literal> AtLeast(const std::vector<Literal>& literals, size_t most);

  const bazel::FlagLogic& logic_;
  const Circuit& circuit_;
  Sat sat_;
  Encoder encoder_;
};

}  // namespace tfconfig::lint
