// Whether two formulas over a workspace's flags agree for every user, and if not, for which.
#pragma once

#include "engine/builds/bazel/model.h"
#include "engine/logic/encoder.h"

namespace tfconfig::adopt {

class BazelComparison {
 public:
  // It must be made before the catalogue is translated: what that adds, no user has set before.
  // Unless it `compares`, everything agrees.
  BazelComparison(bazel::Model& model, bool compares);

  // The values that are not at their defaults, in some configuration in which it holds.
  std::optional<std::vector<Binding>> Example(Formula formula);
  bool Agree(Formula first, Formula second, Formula care = Logic::kTrue);

  // Whether a select picks the same value with both, and fails nowhere new.
  bool Agree(const bazel::Select& select, const bazel::Matching& before,
             const bazel::Matching& after);

 private:
  bazel::FlagLogic& logic_;
  bool compares_;
  int old_variables_;
  Sat sat_;
  Encoder encoder_;
};

}  // namespace tfconfig::adopt
