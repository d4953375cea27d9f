// Asks the SAT solver which flags make a formula hold.
#pragma once

#include <optional>

#include "absl/functional/function_ref.h"
#include "engine/bazel/logic.h"
#include "engine/solver/sat.h"

namespace tfconfig::lint {

class FlagSearch {
 public:
  using MayChange = absl::FunctionRef<bool(bazel::VariableId)>;

  // Both must outlive this.
  FlagSearch(const bazel::Logic& logic, const bazel::Circuit& circuit);

  // On any platform, real or not, and with any flags, even values that nobody mentions.
  // Empty if that is too hard to tell.
  std::optional<bool> CanEverHold();

  // The fewest changes to `inputs` that make it hold, if fewer than `limit` do. Of equally few, it
  // changes the later variables, to their earlier values.
  std::optional<bazel::Assignment> FewestChanges(const std::vector<int>& inputs,
                                                 MayChange may_change, size_t limit);

 private:
  std::vector<Literal> AtLeast(const std::vector<Literal>& literals, size_t most);

  const bazel::Logic& logic_;
  const bazel::Circuit& circuit_;
  Sat sat_;
  std::vector<std::vector<Literal>> has_value_;  // By input and value.
};

}  // namespace tfconfig::lint
