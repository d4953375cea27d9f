// Which atoms and platforms of one catalogue are which of another.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/solver/request.h"

namespace tfconfig::comparison {

struct PlatformPair {
  Platform before;
  Platform after;
};

// Atoms pair by name and kind, and features else by a former name on either side.
struct Pairing {
  Pairing(const Catalogue& old_catalogue, const Catalogue& new_catalogue);

  // Empty if the new catalogue does not know its OS or its CPU.
  std::optional<PlatformPair> PairOf(Platform old_platform) const;

  // Whether an old and a new condition are written alike, once the platform is put in.
  bool IsSame(Formula old_condition, Formula new_condition, PlatformPair platform) const;
  bool HasSameRules(PlatformPair platform) const;

  // By new atom: whether nothing that decides its value or its limits has changed.
  std::vector<bool> Unchanged(PlatformPair platform) const;

  // The old selection with the same name and type. Null if there is none.
  const Selection* OldSelection(const Selection& now) const;

  const Catalogue& before;
  const Catalogue& after;
  std::vector<std::optional<AtomId>> successor;    // By old atom.
  std::vector<std::optional<AtomId>> predecessor;  // By new atom.
};

// "gains a and b, and loses c", for two sets of true atoms. Empty if they agree.
std::string GainsAndLosses(const Pairing& pairing, const std::vector<bool>& before,
                           const std::vector<bool>& after);

}  // namespace tfconfig::comparison
