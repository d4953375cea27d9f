// An atom is whatever is true or false in a configuration, and so can stand in a condition: a
// feature, a probe, one value of a setting, or a comparison of a number. To the solver they are
// alike.
#pragma once

#include <string>
#include <vector>

#include "engine/base/source.h"
#include "engine/catalogue/build_system.h"
#include "engine/catalogue/condition.h"

namespace tfconfig {

// A condition and the place where it is written.
struct Clause {
  Formula condition = Constant(true);
  Location location;
};

struct Conflict {
  FeatureId rival;
  Location location;
  Formula condition;  // The rival is not in the way.
};

// See meaning.h. Each names only the switches, the platform and atoms of a lower rank.
struct Meaning {
  Formula fits_platform;
  Formula has_requirements;
  Formula is_within_limits;  // Both, and no rival is in the way.
  Formula is_on_by_default;  // What it is while its switch is auto.
  Formula is_enabled;
};

struct Atom {
  enum class Kind {
    kFeature,
    kProbe,       // Its switch is what the user assumes, and its default what tfconfig does.
    kValue,       // Its switch is never off, and is on for at most one value of a selection.
    kComparison,  // It has no switch, and its default is the values for which it holds.
  };

  Kind kind = Kind::kFeature;
  std::string name;  // As a condition writes it: "cuda", "blas == mkl".
  std::string help;  // One line.
  Location location;
  int owner = 0;  // An index into Catalogue::probes, or for the last two kinds into selections.
  BuildSet builds = kBothBuilds;
  Clause default_on = {Constant(false)};
  // `platforms` and `requires`, split so that each clause is one reason to be unavailable.
  std::vector<Clause> platforms;
  std::vector<Clause> requirements;
  std::vector<Conflict> conflicts;  // Declared on either side.
  bool is_soft = false;             // Switched on outside its limits, it is off and no error.
  bool manual = false;
  Location manual_location;
  int rank = 0;  // Its position in Catalogue::order.
  Meaning meaning;

  bool is_value() const { return kind == Kind::kValue; }
  bool is_of_selection() const { return kind >= Kind::kValue; }
};

}  // namespace tfconfig
