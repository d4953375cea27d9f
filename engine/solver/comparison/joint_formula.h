// Two catalogues under the same switches, on one platform.
#pragma once

#include <optional>
#include <vector>

#include "engine/solver/comparison/pairing.h"
#include "engine/solver/encoding.h"

namespace tfconfig::comparison {

// The switches are valid in the old catalogue. A new feature's is auto, as nobody has set it yet.
// A removed feature's is not on, which the removal itself is known to break.
class JointFormula {
 public:
  JointFormula(const Pairing& pairing, PlatformPair platform, const std::vector<bool>& unchanged);

  // Each gives switches of the new catalogue, of which none could be auto; or nothing if there are
  // none. An old feature that is gone may have to be off as well.
  std::optional<Requests> SwitchesThatBreak(const Demand& new_demand);
  // These are valid in both. It may not be followed by SwitchesThatBreak.
  std::optional<Requests> SwitchesThatTurn(FeatureId new_feature, bool to_on);

 private:
  std::optional<Requests> FewestSwitches(std::vector<Literal> goals);

  const Pairing& pairing_;
  Sat sat_;
  Encoding before_;
  Encoding after_;
  bool is_valid_in_both_ = false;
};

}  // namespace tfconfig::comparison
