// What a switch is there for: the first error that arises when it alone goes back to auto, or the
// first limit for which a soft feature is then dropped.
#pragma once

#include <optional>
#include <vector>

#include "engine/solver/configuration.h"

namespace tfconfig {

// Gives what Evaluate would, but looks only at what depends on the switch.
class SwitchNeeds {
 public:
  // `configuration` has no errors.
  SwitchNeeds(const Catalogue& catalogue, Configuration configuration);

  std::optional<Demand> NeedFor(AtomId switched);

 private:
  // Adds to `flipped` each atom whose value it changes in `trial_`.
  std::optional<Demand> FirstError(AtomId switched, std::vector<AtomId>& flipped);

  const Catalogue& catalogue_;
  Configuration trial_;
  // By atom, the steps of Evaluate that read it: ranks of atoms, and after those the rules.
  std::vector<std::vector<int>> readers_;
};

}  // namespace tfconfig
