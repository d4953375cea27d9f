// A Boolean expression over features and platforms.
#pragma once

#include <vector>

namespace tfconfig {

// An index into Catalogue::features.
using FeatureId = int;

struct Condition {
  enum class Kind {
    kTrue,
    kFalse,
    // `id` indexes the features, or the systems, CPUs or rows of the platform table.
    kFeature,
    kOs,
    kCpu,
    kRow,
    // A feature's switch is on. Catalogues cannot write this; solver/meaning.h does.
    kSwitchedOn,
    kNot,
    kAnd,
    kOr,
    kImplies,
    kAtMostOne,
    kExactlyOne,
  };

  Kind kind = Kind::kTrue;
  int id = 0;
  std::vector<Condition> operands;

  bool IsPlatformName() const {
    return kind == Kind::kOs || kind == Kind::kCpu || kind == Kind::kRow;
  }

  bool operator==(const Condition&) const = default;

  // Calls `visit` with each name in the expression, in the order written.
  template <typename Visitor>
  void ForEachName(const Visitor& visit) const {
    if (kind == Kind::kFeature || kind == Kind::kSwitchedOn || IsPlatformName()) visit(*this);
    for (const Condition& operand : operands) operand.ForEachName(visit);
  }
};

// These fold constants and double negation, and flatten nested `and` and `or`.
Condition Constant(bool value);
Condition Not(Condition operand);
Condition AllOf(std::vector<Condition> operands);
Condition AnyOf(std::vector<Condition> operands);

// Conditions that together mean `condition`: the parts of `a and b`, or of `not (a or b)`.
std::vector<Condition> Conjuncts(Condition condition);

// The same condition, written with `not`, `and` and `or` alone.
Condition Simplified(const Condition& condition);

// In the order written; a feature may occur twice.
std::vector<FeatureId> FeaturesIn(const Condition& condition);

}  // namespace tfconfig
