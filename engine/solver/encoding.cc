#include "engine/solver/encoding.h"

namespace tfconfig {
namespace {

// A selection has one demand, on its first value, and none if another value is requested.
bool StandsForAll(const Catalogue& catalogue, AtomId id, const std::vector<int>& in_effect) {
  const Selection* selection = catalogue.SelectionOf(id);
  return selection == nullptr ||
         (selection->values[0].atom == id &&
          std::ranges::all_of(selection->values, [&](const Selection::Value& value) {
            return in_effect[value.atom] == kNoRequest;
          }));
}

}  // namespace

Encoding::Encoding(const Catalogue& catalogue, Platform platform, Sat* shared)
    : catalogue_(catalogue),
      sat_(shared != nullptr ? *shared : own_sat_.emplace()),
      platforms_({{platform, Literal::Constant(true)}}) {
  // CaDiCaL decides the newest variable first: here, a feature before those that it needs.
  enabled_.resize(catalogue.atom_count(), Literal::Constant(false));
  for (const AtomId id : catalogue.order) enabled_[id] = sat_.NewVariable();
  DefineSelections();
}

Encoding::Encoding(const Catalogue& catalogue, const std::vector<Platform>& platforms, Sat& sat)
    : catalogue_(catalogue), sat_(sat) {
  for (AtomId id = 0; id < catalogue.atom_count(); ++id) enabled_.push_back(sat_.NewVariable());
  std::vector<Literal> any;
  for (const Platform platform : platforms) {
    platforms_.emplace_back(platform, sat_.NewVariable());
    for (const Literal other : any) sat_.Add({!other, !platforms_.back().second});
    any.push_back(platforms_.back().second);
  }
  sat_.Add(any);
  DefineSelections();
}

void Encoding::Equate(Literal a, Literal b) {
  sat_.Add({a, !b});
  sat_.Add({!a, b});
}

Literal Encoding::AllowAtMostOne(const std::vector<Literal>& literals) {
  Literal any = literals[0];
  for (const Literal literal : std::span(literals).subspan(1)) {
    sat_.Add({!any, !literal});
    any = sat_.Or({any, literal});
  }
  return any;
}

void Encoding::DefineSelections() {
  for (const Selection& selection : catalogue_.selections) {
    const std::vector<Literal> values =
        Mapped(selection.values, [&](const Selection::Value& one) { return enabled_[one.atom]; });
    const Literal has_value = AllowAtMostOne(values);
    Equate(has_value, LiteralOf(selection.applies.condition));
    for (const Selection::Threshold& one : selection.thresholds)
      Equate(enabled_[one.atom], LiteralOf(catalogue_.atom(one.atom).default_on.condition));
  }
}

// A switch that is not auto is what its feature is, and so needs no further literal. That is not so
// for a soft feature, nor for a value of a setting that does not apply.
void Encoding::AddSwitches() {
  asks_on_ = enabled_;
  for (AtomId id = 0; id < catalogue_.atom_count(); ++id) {
    const Atom& atom = catalogue_.atom(id);
    const bool has_switch = atom.kind != Atom::Kind::kComparison;
    is_auto_.push_back(has_switch ? sat_.NewVariable() : Literal::Constant(true));
    if (atom.is_soft) asks_on_[id] = sat_.NewVariable();
    if (atom.is_value()) asks_on_[id] = Literal::Constant(true);
  }
  for (AtomId id = 0; id < catalogue_.atom_count(); ++id) {
    const Atom& atom = catalogue_.atom(id);
    if (atom.is_soft || atom.is_value()) {
      Equate(enabled_[id], LiteralOf(atom.meaning.is_enabled));
      continue;
    }
    const Literal by_default = LiteralOf(atom.meaning.is_on_by_default);
    sat_.Add({!is_auto_[id], !enabled_[id], by_default});
    sat_.Add({!is_auto_[id], enabled_[id], !by_default});
  }
  for (const Selection& selection : catalogue_.selections) {
    AllowAtMostOne(
        Mapped(selection.values, [&](const Selection::Value& one) { return !is_auto_[one.atom]; }));
  }
}

Literal Encoding::LiteralOf(Term term) {
  if (term.kind == Term::Kind::kAtom) return enabled_[term.id];
  if (term.kind == Term::Kind::kSwitch) {
    if (term.value == Switch::kAuto) return is_auto_[term.id];
    return IsSwitched(term.id, term.value == Switch::kOn);
  }
  std::vector<Literal> passing;
  for (const auto& [platform, literal] : platforms_) {
    if (Holds(catalogue_, term, {platform})) passing.push_back(literal);
  }
  return sat_.Or(passing);
}

std::vector<Literal> Encoding::ClauseOf(const Demand& demand, const Requests& requests) {
  const AtomId id = demand.atom;
  switch (demand.kind) {
    case Demand::Kind::kRequest:
      return {LiteralOf({Term::Kind::kSwitch, id, SwitchTo(requests[demand.index].enable)})};
    case Demand::Kind::kManual:
      if (const Selection* selection = catalogue_.SelectionOf(id)) {
        return {sat_.And(Mapped(selection->values,
                                [&](const Selection::Value& one) { return is_auto_[one.atom]; }))};
      }
      return {is_auto_[id]};
    case Demand::Kind::kRule:
      return encoder_.ClauseOf(ConditionOf(catalogue_, demand));
      // Whichever rival wins, a valid configuration never has both.
    case Demand::Kind::kConflict:
      return {!enabled_[id], !enabled_[catalogue_.atom(id).conflicts[demand.index].rival]};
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
  for (AtomId id = 0; id < catalogue.atom_count(); ++id) {
    for (const Demand& demand : LimitsOf(catalogue, id)) {
      if (demand.kind != Demand::Kind::kConflict ||
          catalogue.atom(id).conflicts[demand.index].rival > id) {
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
  for (AtomId id = 0; id < catalogue.atom_count(); ++id) {
    if (in_effect[id] != kNoRequest) {
      demands.push_back({Demand::Kind::kRequest, id, in_effect[id]});
    } else if (catalogue.atom(id).manual && StandsForAll(catalogue, id, in_effect)) {
      demands.push_back({Demand::Kind::kManual, id});
    }
  }
  return demands;
}

}  // namespace tfconfig
