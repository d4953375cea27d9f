#include "engine/catalogue/condition.h"

#include <algorithm>
#include <iterator>
#include <span>

namespace tfconfig {
namespace {

using Kind = Condition::Kind;

Condition Join(Kind kind, std::vector<Condition> operands) {
  const Kind neutral = kind == Kind::kAnd ? Kind::kTrue : Kind::kFalse;
  Condition joined{kind};
  for (Condition& operand : operands) {
    if (operand.kind == neutral) continue;
    if (operand.kind == Kind::kTrue || operand.kind == Kind::kFalse) return operand;
    if (operand.kind == kind) {
      std::ranges::move(operand.operands, std::back_inserter(joined.operands));
    } else {
      joined.operands.push_back(std::move(operand));
    }
  }
  if (joined.operands.empty()) return {neutral};
  if (joined.operands.size() == 1) return std::move(joined.operands[0]);
  return joined;
}

// By halves, so that the result has n log n names and not one for each pair.
Condition AtLeastTwo(std::span<const Condition> operands) {
  if (operands.size() < 2) return Constant(false);
  const std::span<const Condition> left = operands.first(operands.size() / 2);
  const std::span<const Condition> right = operands.subspan(left.size());
  return AnyOf({AllOf({AnyOf({left.begin(), left.end()}), AnyOf({right.begin(), right.end()})}),
                AtLeastTwo(left), AtLeastTwo(right)});
}

void AddConjuncts(Condition condition, std::vector<Condition>& conjuncts) {
  if (condition.kind == Kind::kAnd) {
    for (Condition& operand : condition.operands) AddConjuncts(std::move(operand), conjuncts);
  } else if (condition.kind == Kind::kNot && condition.operands[0].kind == Kind::kOr) {
    for (Condition& operand : condition.operands[0].operands) {
      AddConjuncts(Not(std::move(operand)), conjuncts);
    }
  } else if (condition.kind != Kind::kTrue) {
    conjuncts.push_back(std::move(condition));
  }
}

}  // namespace

Condition Constant(bool value) { return {value ? Kind::kTrue : Kind::kFalse}; }

Condition Not(Condition operand) {
  if (operand.kind == Kind::kTrue || operand.kind == Kind::kFalse) {
    return Constant(operand.kind == Kind::kFalse);
  }
  if (operand.kind == Kind::kNot) return std::move(operand.operands[0]);
  Condition negation{Kind::kNot};
  negation.operands.push_back(std::move(operand));
  return negation;
}

Condition AllOf(std::vector<Condition> operands) { return Join(Kind::kAnd, std::move(operands)); }

Condition AnyOf(std::vector<Condition> operands) { return Join(Kind::kOr, std::move(operands)); }

std::vector<Condition> Conjuncts(Condition condition) {
  std::vector<Condition> conjuncts;
  AddConjuncts(std::move(condition), conjuncts);
  return conjuncts;
}

Condition Simplified(const Condition& condition) {
  std::vector<Condition> operands;
  std::ranges::transform(condition.operands, std::back_inserter(operands), Simplified);
  switch (condition.kind) {
    case Kind::kNot: return Not(std::move(operands[0]));
    case Kind::kAnd: return AllOf(std::move(operands));
    case Kind::kOr: return AnyOf(std::move(operands));
    case Kind::kImplies: return AnyOf({Not(operands[0]), operands[1]});
    case Kind::kAtMostOne: return Not(AtLeastTwo(operands));
    case Kind::kExactlyOne: return AllOf({AnyOf(operands), Not(AtLeastTwo(operands))});
    default: return condition;
  }
}

std::vector<FeatureId> FeaturesIn(const Condition& condition) {
  std::vector<FeatureId> features;
  condition.ForEachName([&](const Condition& name) {
    if (!name.IsPlatformName()) features.push_back(name.id);
  });
  return features;
}

}  // namespace tfconfig
