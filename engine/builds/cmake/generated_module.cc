// What the generated module does. Its text is not read: the catalogue says.
#include "engine/builds/cmake/interpreter.h"
#include "engine/catalogue/old_names.h"
#include "engine/logic/translation.h"

namespace tfconfig::cmake {

class Interpreter::Module {
 public:
  explicit Module(Interpreter& run)
      : run_(run),
        catalogue_(*run.catalogue_),
        variables_(run.variables_),
        requests_(catalogue_.atom_count()),
        holds_(catalogue_.atom_count()),
        translate_(run.diagram_, [this](Formula part) {
          return part.kind() == Formula::Kind::kIs ? std::optional(Translate(Term::Of(part.test())))
                                                   : std::nullopt;
        }) {}

  // For a traced run, in which each option is what the user gives or else its default. Gives the
  // configurations that it refuses.
  Fact Run() {
    for (const AtomId id : catalogue_.AssumedAtoms()) holds_[id] = Found(id);
    for (FeatureId id = 0; id < catalogue_.size(); ++id) {
      const Feature& feature = catalogue_.features[id];
      if (!feature.builds.cmake) continue;
      Slot& request = requests_[id] = RequestFor(feature.names.cmake, feature.manner);
      for (const std::string& name : OldSpellings(feature, &FeatureNames::cmake)) {
        const Slot old = variables_.Peek(name);
        Append(request.items, Within(old.items, !request.is_set));
        request.is_set |= old.is_set;
      }
    }
    for (const AtomId id : catalogue_.order) {
      if (!catalogue_.atom(id).builds.cmake || catalogue_.IsAssumed(id)) continue;
      const Selection* selection = catalogue_.SelectionOf(id);
      if (selection == nullptr) {
        Resolve(id);
      } else if (selection->values[0].atom == id) {
        Settle(*selection);
      }
    }
    for (const Rule& rule : catalogue_.rules) {
      if (rule.builds.cmake) is_refused_ |= !translate_(rule.condition);
    }
    const NamedPlatforms named = PlatformsNamedIn(catalogue_, BuildSystem::kCmake);
    if (!named.systems.empty() || !named.cpus.empty() || !named.rows.empty())
      is_refused_ |= !run_.has_project_;
    return is_refused_;
  }

  // For any other run, in which each option stands for its result: gives the options their
  // defaults, and refuses the results that the catalogue rules out.
  void Constrain(const Command& command) {
    for (const AtomId id : catalogue_.AssumedAtoms()) holds_[id] = Found(id);
    for (FeatureId id = 0; id < catalogue_.size(); ++id) {
      if (!catalogue_.features[id].builds.cmake) continue;
      requests_[id] = variables_.Peek(catalogue_.features[id].names.cmake);
      holds_[id] = variables_.TruthOf(requests_[id].items);
    }
    const auto refuse = [&](Fact when) {
      if (!when.is_false())
        run_.project_.refusals.push_back({command.at.location(), variables_.guard & when});
    };
    for (const AtomId id : catalogue_.order) {
      if (!catalogue_.atom(id).builds.cmake || catalogue_.IsAssumed(id)) continue;
      if (const Selection* selection = catalogue_.SelectionOf(id)) {
        if (selection->values[0].atom != id) continue;
        is_refused_ = {};
        Classify(*selection, variables_.Peek(selection->cmake));
        refuse(is_refused_);
        continue;
      }
      const Feature& feature = catalogue_.features[id];
      const Fact is_allowed = translate_(feature.meaning.is_within_limits);
      refuse(holds_[id] & !is_allowed);
      const auto option = run_.options_.find(feature.names.cmake);
      if (option != run_.options_.end())
        option->second->default_on = is_allowed & translate_(feature.default_on.condition);
    }
    for (const Rule& rule : catalogue_.rules) {
      if (rule.builds.cmake) refuse(!translate_(rule.condition));
    }
  }

 private:
  Fact Translate(Term term) {
    if (term.kind == Term::Kind::kAtom) return holds_[term.id];
    if (term.kind == Term::Kind::kSwitch) {
      const Slot& request = requests_[term.id];
      if (term.value == Switch::kAuto) return !request.is_set;
      const Fact is_on = variables_.TruthOf(request.items);
      return request.is_set & (term.value == Switch::kOn ? is_on : !is_on);
    }
    const PlatformTable& table = catalogue_.platforms;
    const Fact rows = run_.diagram_.On(PlatformsWhere(table, [&](Platform platform) {
      if (term.kind == Term::Kind::kRow) return platform == table.rows[term.id].platform;
      return (term.kind == Term::Kind::kOs ? platform.os : platform.cpu) == term.id;
    }));
    if (term.kind != Term::Kind::kOs) return rows;
    const PlatformPart& system = table.systems[term.id];
    for (const auto& [name, kin] : kKin) {
      if (system.name == name && !Contains(system.cmake_names, kin.substr(0, kin.find(' '))))
        return rows & !run_.project_.machine.is_kin;
    }
    return rows;
  }

  Fact Found(AtomId id) {
    const Machine& machine = run_.project_.machine;
    const Atom& atom = catalogue_.atom(id);
    if (atom.is_value()) {
      is_refused_ |= !run_.has_compiler_;
      return machine.IsOfFamily(atom.name);
    }
    const Probe& probe = catalogue_.probes[atom.owner];
    Fact holds = Fact::Constant(probe.can_hold.cmake);
    if (probe.is_top_level) holds &= !machine.is_subproject;
    if (probe.variable.starts_with("ENV{")) {
      holds &= variables_.TruthOf(Plain(UnknownText("$" + probe.variable)));
    } else if (!probe.variable.empty()) {
      holds &= variables_.TruthOf(variables_.Read(probe.variable));
    }
    if (!probe.oldest_compilers.empty()) is_refused_ |= !run_.has_compiler_;
    holds &= machine.IsAtLeast(probe.oldest_compilers, run_.diagram_);
    return probe.is_costly() ? holds & run_.diagram_.Unknown("probe " + atom.name, atom.name)
                             : holds;
  }

  Slot RequestFor(const std::string& name, const Manner& manner) {
    const auto option = run_.options_.find(name);
    const Fact has_entry = option != run_.options_.end() ? option->second->declared : Fact();
    if (!manner.policy.empty()) run_.DropNormal(name, manner.policy, !has_entry);
    if (CacheEntry* entry = run_.Declare(*run_.project_.trace.steps[run_.step_].command, name, {}))
      entry->declared |= variables_.guard;
    return variables_.Peek(name);
  }

  // The entry is left alone where a normal variable hides it.
  void Store(const std::string& name, const Slot& value) {
    variables_.Assign(name, value, Variables::kCache, !variables_.Normal(name).is_set);
  }

  void Resolve(FeatureId id) {
    const Feature& feature = catalogue_.features[id];
    const Slot& request = requests_[id];
    const Fact is_asked = variables_.TruthOf(request.items);
    const Fact is_on = holds_[id] = translate_(feature.meaning.is_enabled);
    if (!feature.is_soft) is_refused_ |= is_asked & !translate_(feature.meaning.is_within_limits);
    const auto text = [&](Fact truth) {
      const Fact is_typed = request.is_set & !(truth ^ is_asked);
      std::map<std::string, Fact> texts;
      for (const Item& item : Within(request.items, is_typed)) texts[item.text] |= item.when;
      for (const Item& item : Within(SwitchText(truth), !is_typed)) texts[item.text] |= item.when;
      return SetTo(Mapped(texts, [](const auto& one) { return Item{one.second, one.first}; }));
    };
    const Fact kept =
        feature.is_soft && !feature.manner.is_strict
            ? request.is_set.Choose(is_asked, translate_(feature.default_on.condition))
            : is_on;
    const std::string& name = feature.names.cmake;
    Store(name, text(kept));
    variables_.Assign(name, text(is_on), variables_.level(),
                      variables_.TruthOf(variables_.Peek(name).items) ^ is_on);
    for (const std::string& old : OldSpellings(feature, &FeatureNames::cmake))
      variables_.Assign(old, text(is_on), variables_.level());
  }

  void Settle(const Selection& selection) {
    Slot value = RequestFor(selection.cmake, selection.manner);
    for (const Selection::Default& one : selection.defaults) {
      const Fact is_chosen = translate_(one.holds) & !value.is_set;
      if (one.text.empty() && selection.manner.is_strict) continue;
      value.items.push_back({is_chosen, selection.Spelled(BuildSystem::kCmake, one.text)});
      value.is_set |= is_chosen;
    }
    const Fact applies = translate_(selection.applies.condition);
    value = {value.is_set & applies, Within(value.items, applies)};
    Store(selection.cmake, value);
    Classify(selection, value);
  }

  void Classify(const Selection& selection, const Slot& value) {
    for (const Selection::Value& one : selection.values) {
      Fact& holds = holds_[one.atom];
      if (!selection.is_choice()) {
        holds = run_.diagram_.Unknown("range " + catalogue_.atom(one.atom).name, selection.name);
        continue;
      }
      for (const auto& [when, text, is_alone] : value.items)
        holds |= when & Compared(text, "STREQUAL", one.spellings.cmake[0], run_.Context());
      is_refused_ |= holds & !translate_(catalogue_.atom(one.atom).meaning.is_within_limits);
    }
    for (const Selection::Threshold& one : selection.thresholds)
      holds_[one.atom] = translate_(catalogue_.atom(one.atom).default_on.condition);
  }

  Interpreter& run_;
  const Catalogue& catalogue_;
  Variables& variables_;
  std::vector<Slot> requests_;  // Both are by atom.
  std::vector<Fact> holds_;
  Translation<Diagram, Fact> translate_;
  Fact is_refused_;
};

bool Interpreter::IsOwnModule(const std::string& path) const {
  const Output* module =
      catalogue_ == nullptr ? nullptr : catalogue_->FindOutput(OutputKind::kCmake);
  return module != nullptr && path == module->path;
}

void Interpreter::RunModule(const Command& command) {
  if (!IsOwnModule(command.at.file->name())) return RecordForeign();
  if (variables_.guard.Implies(has_module_)) return;
  const Fact entered = variables_.guard;
  variables_.guard &= !std::exchange(has_module_, has_module_ | entered);
  if (tracing_ != nullptr) {
    const Fact is_refused = Module(*this).Run();
    variables_.guard &= is_refused;
    Record(Event::Kind::kRefuse);
    variables_.guard = entered;
    return;
  }
  const auto declare = [&](const std::string& name, const Items& initial, bool is_boolean) {
    CacheEntry* option = Declare(command, name, {Plain("")});
    if (option == nullptr) return;
    option->is_generated = true;
    option->is_boolean = is_boolean;
    MakeEntry(*option, initial, kPolicyOfOption);
  };
  for (const Feature& feature : catalogue_->features) {
    if (feature.builds.cmake) declare(feature.names.cmake, {}, true);
  }
  for (const Selection* selection : catalogue_->CommittedSettings()) {
    if (!selection->builds.cmake) continue;
    declare(selection->cmake,
            Plain(selection->Spelled(BuildSystem::kCmake, selection->defaults.back().text)), false);
  }
  if (stock_) Module(*this).Constrain(command);
  variables_.guard = entered;
}

}  // namespace tfconfig::cmake
