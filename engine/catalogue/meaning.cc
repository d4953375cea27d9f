#include "engine/catalogue/meaning.h"

#include <vector>

namespace tfconfig {
namespace {

Formula SwitchIs(Logic& logic, AtomId id, Switch value) {
  return logic.Is(Term{Term::Kind::kSwitch, id, value}.test());
}

Formula Joined(Logic& logic, const std::vector<Clause>& clauses) {
  return logic.AllOf(Mapped(clauses, &Clause::condition));
}

void DefineLimits(Catalogue& catalogue, Atom& atom) {
  Logic& logic = catalogue.logic;
  Meaning& meaning = atom.meaning;
  meaning.fits_platform = Joined(logic, atom.platforms);
  meaning.has_requirements = Joined(logic, atom.requirements);
  std::vector<Formula> limits = {meaning.fits_platform, meaning.has_requirements};
  for (Conflict& conflict : atom.conflicts) {
    // A rival that is switched on always wins. Between two defaults, the earlier does.
    Formula wins = SwitchIs(logic, conflict.rival, Switch::kOn);
    if (catalogue.features[conflict.rival].rank < atom.rank)
      wins = logic.AnyOf({wins, logic.Is(Term{Term::Kind::kAtom, conflict.rival}.test())});
    limits.push_back(conflict.condition = logic.Not(wins));
  }
  meaning.is_within_limits = logic.AllOf(limits);
}

void DefineSwitched(Logic& logic, AtomId id, Atom& atom) {
  Meaning& meaning = atom.meaning;
  meaning.is_enabled = SwitchIs(logic, id, Switch::kOn);
  if (atom.is_soft)
    meaning.is_enabled = logic.AllOf({meaning.is_enabled, meaning.is_within_limits});
  if (atom.default_on.condition.is_false()) return;
  meaning.is_on_by_default = logic.AllOf({atom.default_on.condition, meaning.is_within_limits});
  meaning.is_enabled =
      logic.AnyOf({meaning.is_enabled,
                   logic.AllOf({SwitchIs(logic, id, Switch::kAuto), meaning.is_on_by_default})});
}

// A default whose limits fail is passed over. The last cannot be, and is then an error.
void DefineSelection(Catalogue& catalogue, Selection& selection) {
  Logic& logic = catalogue.logic;
  Formula none_earlier = Logic::kTrue;
  for (Selection::Default& one : selection.defaults) {
    Atom& value = catalogue.atom(one.atom);
    std::vector<Formula> parts = {one.when.condition};
    AddOnce(parts, value.meaning.is_within_limits);
    one.holds = &one == &selection.defaults.back() ? Logic::kTrue : logic.AllOf(parts);
    if (value.default_on.condition.is_false()) value.default_on.location = one.when.location;
    value.default_on.condition =
        logic.AnyOf({value.default_on.condition, logic.AllOf({none_earlier, one.holds})});
    none_earlier = logic.AllOf({none_earlier, logic.Not(one.holds)});
  }
  const Formula is_auto = logic.AllOf(Mapped(selection.values, [&](const Selection::Value& value) {
    return SwitchIs(logic, value.atom, Switch::kAuto);
  }));
  for (const Selection::Value& one : selection.values) {
    Atom& value = catalogue.atom(one.atom);
    const Formula by_default = logic.AllOf({value.default_on.condition, is_auto});
    value.meaning.is_on_by_default = logic.AllOf({selection.applies.condition, by_default});
    value.meaning.is_enabled =
        logic.AllOf({selection.applies.condition,
                     logic.AnyOf({SwitchIs(logic, one.atom, Switch::kOn), by_default})});
  }
}

void NotePlatforms(const Clause& clause, std::set<Binding>& tests) {
  clause.condition.ForEachTest([&](Binding test) {
    if (Term::Of(test).is_platform()) tests.insert(test);
  });
}

}  // namespace

void DefineMeaning(Catalogue& catalogue) {
  for (AtomId id = 0; id < catalogue.atom_count(); ++id) {
    Atom& atom = catalogue.atom(id);
    DefineLimits(catalogue, atom);
    if (!atom.is_value()) DefineSwitched(catalogue.logic, id, atom);
    std::set<Binding>& tests =
        catalogue.IsAssumed(id) ? catalogue.compiler_platform_tests : catalogue.platform_tests;
    NotePlatforms(atom.default_on, tests);
    for (const Clause& clause : atom.platforms) NotePlatforms(clause, tests);
    for (const Clause& clause : atom.requirements) NotePlatforms(clause, tests);
  }
  for (Selection& selection : catalogue.selections) {
    DefineSelection(catalogue, selection);
    std::set<Binding>& tests =
        selection.setting ? catalogue.platform_tests : catalogue.compiler_platform_tests;
    NotePlatforms(selection.applies, tests);
    for (const Selection::Default& one : selection.defaults) NotePlatforms(one.when, tests);
  }
  for (const Rule& rule : catalogue.rules)
    NotePlatforms({rule.condition}, catalogue.platform_tests);
}

}  // namespace tfconfig
