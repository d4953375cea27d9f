#include "engine/solver/encoding.h"

namespace tfconfig {

Encoding::Encoding(const Catalogue& catalogue, Platform platform, Sat* shared)
    : catalogue_(catalogue),
      sat_(shared != nullptr ? *shared : own_sat_.emplace()),
      platforms_({{platform, Literal::Constant(true)}}) {
  // CaDiCaL decides the newest variable first: here, a feature before those that it needs.
  enabled_.resize(catalogue.size(), Literal::Constant(false));
  for (const FeatureId id : catalogue.order) enabled_[id] = sat_.NewVariable();
}

Encoding::Encoding(const Catalogue& catalogue, const std::vector<Platform>& platforms, Sat& sat)
    : catalogue_(catalogue), sat_(sat) {
  for (FeatureId id = 0; id < catalogue.size(); ++id) enabled_.push_back(sat_.NewVariable());
  std::vector<Literal> any;
  for (const Platform platform : platforms) {
    platforms_.emplace_back(platform, sat_.NewVariable());
    for (const Literal other : any) sat_.Add({!other, !platforms_.back().second});
    any.push_back(platforms_.back().second);
  }
  sat_.Add(any);
}

void Encoding::AddSwitches() {
  for (FeatureId id = 0; id < catalogue_.size(); ++id) is_auto_.push_back(sat_.NewVariable());
  for (FeatureId id = 0; id < catalogue_.size(); ++id) {
    const Literal by_default = LiteralOf(catalogue_.features[id].meaning.is_on_by_default);
    sat_.Add({!is_auto_[id], !enabled_[id], by_default});
    sat_.Add({!is_auto_[id], enabled_[id], !by_default});
  }
}

// A switch that is not auto is what its feature is, and so needs no further literal.
Literal Encoding::LiteralOf(Term term) {
  if (term.kind == Term::Kind::kFeature) return enabled_[term.id];
  if (term.kind == Term::Kind::kSwitch) {
    if (term.value == Switch::kAuto) return is_auto_[term.id];
    return sat_.And({!is_auto_[term.id], enabled_[term.id].Is(term.value == Switch::kOn)});
  }
  std::vector<Literal> passing;
  for (const auto& [platform, literal] : platforms_) {
    if (Holds(catalogue_, term, {platform})) passing.push_back(literal);
  }
  return sat_.Or(passing);
}

std::vector<Literal> Encoding::ClauseOf(const Demand& demand, const Requests& requests) {
  const FeatureId id = demand.feature;
  switch (demand.kind) {
    case Demand::Kind::kRequest:
      return {LiteralOf({Term::Kind::kSwitch, id, SwitchTo(requests[demand.index].enable)})};
    case Demand::Kind::kManual: return {is_auto_[id]};
    case Demand::Kind::kRule:
      return encoder_.ClauseOf(ConditionOf(catalogue_, demand));
      // Whichever rival wins, a valid configuration never has both.
    case Demand::Kind::kConflict:
      return {!enabled_[id], !enabled_[catalogue_.features[id].conflicts[demand.index].rival]};
    default: break;
  }
  std::vector<Literal> clause = encoder_.ClauseOf(ConditionOf(catalogue_, demand));
  clause.push_back(!enabled_[id]);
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
  Append(demands, RulesOf(catalogue));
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
