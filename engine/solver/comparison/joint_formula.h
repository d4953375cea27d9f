// Two catalogues under the same switches and the same probes, on one platform.
#pragma once

#include <optional>
#include <vector>

#include "engine/solver/comparison/pairing.h"
#include "engine/solver/encoding.h"

namespace tfconfig::comparison {

// Switches and assumptions that show a difference.
struct Witness {
  Requests requests;         // In the new catalogue.
  Requests old_assumptions;  // In the old one, for probes that the new one does not ask about.
};

// The switches are valid in the old catalogue. That of a new feature or setting is auto, as nobody
// has set it yet. They ask for nothing that was removed, which the removal itself is known to
// break.
class JointFormula {
 public:
  JointFormula(const Pairing& pairing, PlatformPair platform, const std::vector<bool>& unchanged);

  // Each gives switches of which none could be auto; or nothing if there are none. An old feature
  // that is gone may have to be off as well.
  std::optional<Witness> SwitchesThatBreak(const Demand& new_demand);
  // These are valid in both. It may not be followed by SwitchesThatBreak.
  std::optional<Witness> SwitchesThatTurn(AtomId new_atom, bool to_on);

 private:
  void JoinSwitches(AtomId old, AtomId now, bool is_unchanged);
  void JoinSelections(const Selection& old, const Selection& now);
  std::optional<Witness> FewestSwitches(std::vector<Literal> goals);
  void NameNumbers(const std::vector<AtomId>& old_values, Requests& requests) const;

  const Pairing& pairing_;
  Sat sat_;
  Encoding before_;
  Encoding after_;
  bool is_valid_in_both_ = false;
};

}  // namespace tfconfig::comparison
