#include "engine/catalogue/meaning.h"

#include <vector>

namespace tfconfig {
namespace {

Formula SwitchIs(Logic& logic, FeatureId id, Switch value) {
  return logic.Is(Term{Term::Kind::kSwitch, id, value}.test());
}

Formula Joined(Logic& logic, const std::vector<Clause>& clauses) {
  return logic.AllOf(Mapped(clauses, &Clause::condition));
}

void DefineFeature(Catalogue& catalogue, FeatureId id) {
  Logic& logic = catalogue.logic;
  Feature& feature = catalogue.features[id];
  Meaning& meaning = feature.meaning;
  meaning.fits_platform = Joined(logic, feature.platforms);
  meaning.has_requirements = Joined(logic, feature.requirements);
  std::vector<Formula> limits = {meaning.fits_platform, meaning.has_requirements};
  for (Conflict& conflict : feature.conflicts) {
    // A rival that is switched on always wins. Between two defaults, the earlier does.
    Formula wins = SwitchIs(logic, conflict.rival, Switch::kOn);
    if (catalogue.features[conflict.rival].rank < feature.rank)
      wins = logic.AnyOf({wins, logic.Is(Term{Term::Kind::kFeature, conflict.rival}.test())});
    limits.push_back(conflict.condition = logic.Not(wins));
  }
  meaning.is_within_limits = logic.AllOf(limits);
  meaning.is_enabled = SwitchIs(logic, id, Switch::kOn);
  if (feature.default_on.condition.is_false()) return;
  meaning.is_on_by_default = logic.AllOf({feature.default_on.condition, meaning.is_within_limits});
  meaning.is_enabled =
      logic.AnyOf({meaning.is_enabled,
                   logic.AllOf({SwitchIs(logic, id, Switch::kAuto), meaning.is_on_by_default})});
}

}  // namespace

void DefineMeaning(Catalogue& catalogue) {
  const auto note_platform = [&](Binding test) {
    if (Term::Of(test).is_platform()) catalogue.platform_tests.insert(test);
  };
  for (FeatureId id = 0; id < catalogue.size(); ++id) {
    DefineFeature(catalogue, id);
    const Feature& feature = catalogue.features[id];
    feature.default_on.condition.ForEachTest(note_platform);
    for (const Clause& clause : feature.platforms) clause.condition.ForEachTest(note_platform);
    for (const Clause& clause : feature.requirements) clause.condition.ForEachTest(note_platform);
  }
  for (const Rule& rule : catalogue.rules) rule.condition.ForEachTest(note_platform);
}

}  // namespace tfconfig
