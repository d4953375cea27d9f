// What a catalogue allows at all, whatever is requested.
#pragma once

#include <map>
#include <vector>

#include "engine/base/diagnostic.h"
#include "engine/solver/configuration.h"

namespace tfconfig {

class Survey {
 public:
  explicit Survey(const Catalogue& catalogue);

  // Whether some switches make the atom true there without an error. Probes are free.
  bool IsAvailable(AtomId id, Platform platform) { return Reached(platform)[id]; }

  // Warns of features and choices that can never be on, conflicts that only declaration order
  // settles, and profiles that cannot hold. Notes rules that the defaults break.
  void Warn(Diagnostics& diagnostics);

 private:
  struct Tie {
    AtomId winner;
    const Conflict* conflict;
  };

  // For each goal, whether a valid configuration meets it.
  const std::vector<bool>& Reached(Platform platform);

  const Catalogue& catalogue_;
  std::vector<Tie> ties_;
  Logic logic_;
  // Each atom; then that each tie arises; then true.
  std::vector<Formula> goals_;
  // By the traits of a platform.
  std::map<std::vector<bool>, std::vector<bool>> reached_;
  Platform last_platform_;
  const std::vector<bool>* last_reached_ = nullptr;
};

}  // namespace tfconfig
