#include "engine/solver/encoding.h"

namespace tfconfig {

Encoding::Encoding(const Catalogue& catalogue, Platform platform, Sat* shared)
    : catalogue_(catalogue),
      on_platform_{platform},
      sat_(shared != nullptr ? *shared : own_sat_.emplace()) {
  // CaDiCaL decides the newest variable first: here, a feature before those that it needs.
  enabled_.resize(catalogue.size(), Literal::Constant(false));
  for (const FeatureId id : catalogue.order) enabled_[id] = sat_.NewVariable();
}

void Encoding::AddSwitches() {
  for (FeatureId id = 0; id < catalogue_.size(); ++id) is_auto_.push_back(sat_.NewVariable());
  for (FeatureId id = 0; id < catalogue_.size(); ++id) {
    const Feature& feature = catalogue_.features[id];
    std::vector<Literal> needs = {LiteralOf(feature.default_on.condition)};
    if (needs[0] != Literal::Constant(false)) {
      for (const Demand& limit : LimitsOf(catalogue_, id)) {
        needs.push_back(!LiteralOf(Broken(catalogue_, limit)));
      }
    }
    const Literal by_default = sat_.And(needs);
    sat_.Add({!is_auto_[id], !enabled_[id], by_default});
    sat_.Add({!is_auto_[id], enabled_[id], !by_default});
  }
}

Literal Encoding::LiteralOf(const Condition& condition) {
  using Kind = Condition::Kind;
  std::vector<Literal> operands;
  operands.reserve(condition.operands.size());
  for (const Condition& operand : condition.operands) operands.push_back(LiteralOf(operand));
  switch (condition.kind) {
    case Kind::kFeature: return enabled_[condition.id];
    case Kind::kSwitchedOn: return sat_.And({enabled_[condition.id], !is_auto_[condition.id]});
    case Kind::kNot: return !operands[0];
    case Kind::kAnd: return sat_.And(operands);
    case Kind::kOr: return sat_.Or(operands);
    case Kind::kImplies: return sat_.Or({!operands[0], operands[1]});
    case Kind::kAtMostOne: return !AtLeastTwo(operands);
    case Kind::kExactlyOne: return sat_.And({sat_.Or(operands), !AtLeastTwo(operands)});
    default: return Literal::Constant(Holds(catalogue_, condition, on_platform_));
  }
}

Literal Encoding::AtLeastTwo(const std::vector<Literal>& operands) {
  Literal any_before = Literal::Constant(false);
  std::vector<Literal> seconds;
  for (const Literal operand : operands) {
    seconds.push_back(sat_.And({any_before, operand}));
    any_before = sat_.Or({any_before, operand});
  }
  return sat_.Or(seconds);
}

std::vector<Literal> Encoding::ClauseOf(const Demand& demand, const Requests& requests) {
  const FeatureId id = demand.feature;
  switch (demand.kind) {
    case Demand::Kind::kRequest:
      return {sat_.And({!is_auto_[id], enabled_[id].Is(requests[demand.index].enable)})};
    case Demand::Kind::kManual: return {is_auto_[id]};
    case Demand::Kind::kRule: return {LiteralOf(catalogue_.rules[demand.index].condition)};
    case Demand::Kind::kConflict:
      return {!enabled_[id], !enabled_[catalogue_.features[id].conflicts[demand.index].rival]};
    default: break;
  }
  const Condition& condition = *ConditionOf(catalogue_, demand);
  if (condition.kind != Condition::Kind::kOr) return {!enabled_[id], LiteralOf(condition)};
  std::vector<Literal> clause = {!enabled_[id]};
  for (const Condition& operand : condition.operands) clause.push_back(LiteralOf(operand));
  return clause;
}

void Encoding::Require(const std::vector<Demand>& demands, const Requests& requests) {
  for (const Demand& demand : demands) sat_.Add(ClauseOf(demand, requests));
}

std::vector<Demand> CatalogueDemands(const Catalogue& catalogue) {
  std::vector<Demand> demands;
  for (FeatureId id = 0; id < catalogue.size(); ++id) {
    for (const Demand& demand : LimitsOf(catalogue, id)) {
      if (demand.kind != Demand::Kind::kConflict ||
          catalogue.features[id].conflicts[demand.index].rival > id) {
        demands.push_back(demand);
      }
    }
  }
  for (const Demand& rule : RulesOf(catalogue)) demands.push_back(rule);
  return demands;
}

std::vector<Demand> AllDemands(const Catalogue& catalogue, const Requests& requests) {
  std::vector<Demand> demands = CatalogueDemands(catalogue);
  const std::vector<int> in_effect = RequestsInEffect(catalogue, requests);
  for (FeatureId id = 0; id < catalogue.size(); ++id) {
    if (in_effect[id] != kNoRequest) {
      demands.push_back({Demand::Kind::kRequest, id, in_effect[id]});
    } else if (catalogue.features[id].manual) {
      demands.push_back({Demand::Kind::kManual, id});
    }
  }
  return demands;
}

}  // namespace tfconfig
