// The variables of a catalogue's formulas. A formula over them is called a condition.
#pragma once

#include <vector>

#include "engine/logic/formula.h"

namespace tfconfig {

// See Catalogue::atom. The features come first, so theirs is an index into Catalogue::features too.
using AtomId = int;
using FeatureId = AtomId;

enum class Switch : char { kAuto, kOn, kOff };

// What a test in a condition says.
struct Term {
  enum class Kind {
    // The platform has the system, the CPU or the row with the index `id` in the platform table.
    kOs,
    kCpu,
    kRow,
    kAtom,        // The atom is true: for a feature, it is enabled.
    kSwitch,      // Its switch is `value`. Catalogues cannot write this; meaning.cc does.
    kComparison,  // An index into Settings::comparisons, which holds.
  };

  Kind kind;
  int id;
  Switch value = Switch::kOn;

  bool is_platform() const { return kind <= Kind::kRow; }

  static Term Of(Binding test) {
    const auto kind = static_cast<Kind>(test.variable % kKinds);
    if (kind <= Kind::kRow) return {kind, test.value};
    return {kind, test.variable / kKinds, static_cast<Switch>(test.value)};
  }
  Binding test() const {
    if (is_platform()) return {static_cast<int>(kind), id};
    return {static_cast<int>(kind) + id * kKinds, static_cast<int>(value)};
  }

  static constexpr int kKinds = 8;
};

// Whether the condition is just one term of that kind.
inline bool IsTerm(Formula condition, Term::Kind kind) {
  return condition.kind() == Formula::Kind::kIs && Term::Of(condition.test()).kind == kind;
}

// The `id` of each term of that kind, in the order written. One may occur twice.
inline std::vector<int> IdsIn(Formula condition, Term::Kind kind) {
  std::vector<int> ids;
  condition.ForEachTest([&](Binding test) {
    if (Term::Of(test).kind == kind) ids.push_back(Term::Of(test).id);
  });
  return ids;
}

inline std::vector<AtomId> AtomsIn(Formula condition) {
  return IdsIn(condition, Term::Kind::kAtom);
}

}  // namespace tfconfig
