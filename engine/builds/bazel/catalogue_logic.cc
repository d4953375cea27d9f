#include "engine/builds/bazel/catalogue_logic.h"

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "engine/base/generated_text.h"
#include "engine/builds/bazel/platform_keys.h"
#include "engine/catalogue/setting_value.h"
#include "engine/logic/translation.h"
#include "engine/solver/configuration.h"
#include "engine/syntax/yaml/yaml.h"

namespace tfconfig::bazel {
namespace {

// Whether a value means on, as the generated runtime reads it. `meanings` has those in the
// catalogue.
std::optional<bool> MeaningOfValue(const std::string& given,
                                   const std::map<std::string, bool>& meanings, bool is_strict) {
  if (meanings.contains(given)) return meanings.at(given);
  const std::optional<bool> truth = ParseBoolean(given);
  if (!truth || !is_strict) return std::nullopt;
  const auto& [value, is_on] = *meanings.begin();
  if (std::ranges::all_of(meanings,
                          [](const auto& one) { return ParseBoolean(one.first).has_value(); }))
    return is_on == (truth == ParseBoolean(value));
  const auto is_same_side = [side = is_on](const auto& one) { return one.second == side; };
  return !*truth && std::ranges::all_of(meanings, is_same_side) ? std::optional(!is_on)
                                                                : std::nullopt;
}

// Gives the formula for the name of an OS, a CPU or a row.
using PlatformFormula = std::function<Formula(Term)>;

class CatalogueTranslator {
 public:
  CatalogueTranslator(const Catalogue& catalogue, Flags& options, Conditions& conditions,
                      PlatformFormula platform)
      : catalogue_(catalogue),
        options_(options),
        conditions_(conditions),
        logic_(options.logic()),
        platform_(std::move(platform)),
        sides_(catalogue.atom_count()),
        enabled_(catalogue.atom_count()),
        translate_(logic_, [this](Formula part) {
          return part.kind() == Formula::Kind::kIs ? std::optional(Translate(Term::Of(part.test())))
                                                   : std::nullopt;
        }) {
    for (FeatureId id = 0; id < catalogue_.size(); ++id) {
      const Feature& feature = catalogue_.features[id];
      result_.switches.push_back(
          {SwitchOf(feature.names, true), SwitchOf(feature.names, false),
           feature.builds.bazel ? translate_(feature.meaning.fits_platform) : Logic::kTrue});
      if (feature.builds.bazel)
        sides_[id] =
            SidesOf(feature.name, feature.names, feature.former_names, feature.manner.is_strict);
    }
    for (const Selection* selection : catalogue_.CommittedSettings()) {
      if (selection->builds.bazel && selection->type != SettingType::kLabel) ReadSwitch(*selection);
    }
    for (const AtomId id : catalogue_.order) {
      if (catalogue_.atom(id).builds.bazel)
        enabled_[id] = catalogue_.IsAssumed(id) ? Found(id) : Resolved(id);
    }
    for (const Rule& rule : catalogue_.rules) {
      if (rule.builds.bazel) errors_.push_back(logic_.Not(translate_(rule.condition)));
    }
  }

  CatalogueLogic Finish(const Builds& builds) {
    errors_.push_back(logic_.Not(translate_(catalogue_.supported.condition)));
    errors_.push_back(AnyStrayOption(builds));
    errors_.push_back(AnyOldSwitch());
    result_.is_valid = logic_.Not(logic_.Or(errors_));
    result_.enabled = enabled_;
    return std::move(result_);
  }

  GeneratedKeys Keys() {
    GeneratedKeys keys{.is_refused = logic_.Or(errors_)};
    const auto define = [&](const std::string& name, std::vector<Conditions::Way> ways,
                            bool is_condition) {
      keys.by_label[options_.LabelOf(catalogue_.LabelOf(name))] = {std::move(ways), is_condition};
    };
    const auto define_all = [&](const FeatureNames& names, Formula enabled, Sides sides) {
      define(names.condition, {{enabled, {names.condition}}}, true);
      if (!names.condition_off.empty())
        define(names.condition_off, {{logic_.Not(enabled), {names.condition_off}}}, true);
      for (const bool on : {true, false}) {
        const Binding setting = SwitchOf(names, on);
        const Variable& variable = logic_.variable(setting.variable);
        const std::string demand =
            absl::StrCat(variable.kind == Variable::Kind::kDefine ? "define=" : "", variable.name,
                         "=", variable.values[setting.value]);
        const Formula by_another_value =
            logic_.And({on ? sides.on : sides.off, logic_.Not(logic_.Is(setting))});
        define(
            names.Side(on).config_setting,
            {{logic_.Is(setting), {demand}}, {by_another_value, {names.Side(on).config_setting}}},
            false);
      }
    };
    for (AtomId id = 0; id < catalogue_.atom_count(); ++id) {
      const Atom& atom = catalogue_.atom(id);
      if (!atom.builds.bazel) continue;
      if (id < catalogue_.size()) {
        define_all(catalogue_.features[id].names, enabled_[id], sides_[id]);
      } else if (atom.kind == Atom::Kind::kProbe || catalogue_.IsChoice(id)) {
        define(catalogue_.SelectKeyOf(id), {{enabled_[id], {catalogue_.SelectKeyOf(id)}}}, true);
      }
    }
    for (const Retired& retired : catalogue_.retired)
      define_all(retired.names, Logic::kFalse, SidesOf(retired.name, retired.names, {}, true));
    return keys;
  }

 private:
  // When a feature is switched on, and when off.
  struct Sides {
    Formula on;
    Formula off;
  };

  Binding Define(const std::string& name, string_view value) {
    return options_.Native("define", absl::StrCat(name, "=", value)).value_or(Binding());
  }

  // One of the generated flags, or one of the project's.
  Binding Flag(const std::string& name, string_view unset, string_view value) {
    const std::string label = options_.LabelOf(catalogue_.LabelOf(name));
    if (IsAbsoluteLabel(name)) {
      if (const std::optional<Binding> own = options_.BuildSetting(label, value)) return *own;
    }
    const VariableId flag = logic_.VariableNamed(Variable::Kind::kFlag, label, unset);
    return logic_.Named({flag, logic_.ValueNumber(flag, value)});
  }

  // Whether the switch has this value, and that is a request. The first value is the default.
  Formula Asks(const std::string& owner, bool is_own_flag, Binding value) {
    if (!is_own_flag) return value.value == 0 ? Logic::kFalse : logic_.Is(value);
    const std::string text = logic_.variable(value.variable).values[value.value];
    const Binding counts_as_auto = Define(catalogue_.AutoDefineOf(owner), text);
    logic_.variable(counts_as_auto.variable).is_internal = true;
    const Formula is_usual =
        value.value == 0 ? logic_.Is({counts_as_auto.variable, 0}) : Logic::kFalse;
    return logic_.And(
        {logic_.Is(value), logic_.Not(logic_.Or({logic_.Is(counts_as_auto), is_usual}))});
  }

  void ReadSwitch(const Selection& selection) {
    const Setting& setting = catalogue_.settings.all[*selection.setting];
    VariableId variable = 0;
    for (const Selection::Value& value : selection.values) {
      const std::string spelled = selection.Spelled(BuildSystem::kBazel, value.text);
      variable = (selection.flag.empty() ? Define(selection.define, spelled)
                                         : Flag(selection.flag, kAutoValue, spelled))
                     .variable;
    }
    result_.other_inputs.push_back(variable);
    const std::vector<std::string> words = logic_.variable(variable).values;
    for (int number = 0; number < std::ssize(words); ++number) {
      const std::string& word = words[number];
      const Formula asks =
          Asks(selection.name, IsAbsoluteLabel(selection.flag), {variable, number});
      const auto spelled = std::ranges::find_if(selection.values, [&](const Selection::Value& one) {
        return Contains(one.spellings.bazel, word);
      });
      const Selection::Value* value = spelled != selection.values.end() ? &*spelled : nullptr;
      if (!selection.is_choice() && word != kAutoValue &&
          !ReadSettingValue(setting, word, {}).fault)
        value = selection.Find(word);
      if (value != nullptr) {
        sides_[value->atom].on = logic_.Or({sides_[value->atom].on, asks});
      } else if (word != kAutoValue && !selection.manner.is_strict && !setting.range) {
        unlisted_[&selection] = logic_.Or({unlisted_[&selection], asks});
      } else if (word != kAutoValue && !word.empty() && !absl::EqualsIgnoreCase(word, "auto")) {
        errors_.push_back(asks);
      }
    }
  }

  Formula Resolved(AtomId id) {
    const Atom& atom = catalogue_.atom(id);
    const auto [on, off] = sides_[id];
    const Formula is_unlisted =
        catalogue_.IsChoice(id) ? unlisted_[catalogue_.SelectionOf(id)] : Logic::kFalse;
    const Formula is_enabled =
        logic_.And({translate_(atom.meaning.is_enabled), logic_.Not(is_unlisted)});
    const Formula is_outside =
        atom.is_soft ? Logic::kFalse : logic_.Not(translate_(atom.meaning.is_within_limits));
    // Two defines can say on and off at once. After an error, nothing is built with the feature.
    errors_.push_back(atom.is_value() ? logic_.And({is_enabled, is_outside})
                                      : logic_.And({on, logic_.Or({off, is_outside})}));
    return logic_.And({is_enabled, logic_.Not(errors_.back())});
  }

  Formula Found(AtomId id) {
    const Atom& atom = catalogue_.atom(id);
    if (atom.is_value()) {
      std::vector<Formula> ways;
      for (const auto& [name, family] : kCompilersInBazel) {
        if (family == atom.name)
          ways.push_back(logic_.Is(*options_.BuildSetting(std::string(kCompilerFlag), name)));
      }
      return logic_.Or(std::move(ways));
    }
    const Probe& probe = catalogue_.probes[atom.owner];
    if (!probe.can_hold.bazel) return Logic::kFalse;
    const Binding hidden = Define(catalogue_.WithoutDefineOf(id), "true");
    result_.other_inputs.push_back(hidden.variable);
    const Formula is_seen = logic_.Not(logic_.Is(hidden));
    if (probe.bazel_condition.empty()) return is_seen;
    const Key& key = conditions_.Resolve(options_.LabelOf(probe.bazel_condition));
    return key.state == Key::State::kKnown ? logic_.And({is_seen, key.matches}) : is_seen;
  }

  // Of all the values that say so, only those that the workspace mentions are looked at.
  Sides SidesOf(const std::string& owner, const FeatureNames& names,
                const std::vector<FormerName>& former_names, bool is_strict) {
    std::map<VariableId, std::map<std::string, bool>> meanings;
    std::set<VariableId> own_flags;
    const auto add = [&](const FeatureNames& some) {
      for (const bool on : {true, false}) {
        const Binding setting = SwitchOf(some, on);
        meanings[setting.variable][logic_.variable(setting.variable).values[setting.value]] = on;
        if (IsAbsoluteLabel(some.flag)) own_flags.insert(setting.variable);
      }
    };
    add(names);
    for (const FormerName& former : former_names) add(former.names);
    std::vector<Formula> on;
    std::vector<Formula> off;
    for (const auto& [variable, own] : meanings) {
      const std::vector<std::string> values = logic_.variable(variable).values;
      for (int value = 0; value < std::ssize(values); ++value) {
        if (const std::optional<bool> is_on = MeaningOfValue(values[value], own, is_strict))
          (*is_on ? on : off)
              .push_back(Asks(owner, own_flags.contains(variable), {variable, value}));
      }
    }
    const Sides sides = {logic_.Or(std::move(on)), logic_.Or(std::move(off))};
    return is_strict ? sides : Sides{sides.on, logic_.And({sides.off, logic_.Not(sides.on)})};
  }

  Binding SwitchOf(const FeatureNames& names, bool on) {
    const BazelSide& side = names.Side(on);
    return names.flag.empty() ? Define(side.define, side.value)
                              : Flag(names.flag, "auto", side.flag_value);
  }

  // A former switch means what today's does, and so is no way around the feature's limits.
  Formula AnyOldSwitch() {
    std::vector<Formula> uses;
    for (const Feature& feature : catalogue_.features) {
      for (const FormerName& former : feature.former_names) {
        for (const bool on : {true, false}) {
          uses.push_back(logic_.And({logic_.Is(SwitchOf(former.names, on)),
                                     logic_.Not(logic_.Is(SwitchOf(feature.names, on)))}));
        }
      }
    }
    for (const Retired& retired : catalogue_.retired) {
      uses.push_back(logic_.Is(SwitchOf(retired.names, true)));
    }
    return logic_.Or(std::move(uses));
  }

  // A define that only ever comes with a feature's switch is no way around the feature's limits.
  Formula AnyStrayOption(const Builds& builds) {
    std::map<std::pair<VariableId, int>, std::vector<Binding>> owners;
    for (FeatureId id = 0; id < catalogue_.size(); ++id) {
      for (const auto& change : options_.Read(catalogue_.features[id].names.on.options).values) {
        if (logic_.variable(change.first).kind == Variable::Kind::kDefine)
          owners[change].push_back(result_.switches[id].on);
      }
    }
    std::vector<Formula> strays;
    for (const auto& [change, switches] : owners) {
      std::vector<Formula> all = {logic_.Is({change.first, change.second})};
      for (const Binding& on : switches) all.push_back(logic_.Not(logic_.Is(on)));
      const Formula stray = logic_.And(std::move(all));
      const Circuit circuit(logic_.budget(), stray);
      const auto in_config = [&](const NamedConfig& config) {
        return circuit.Holds(config.changes);
      };
      const auto in_platform = [&](const BuildPlatform& platform) {
        return circuit.Holds(platform.values);
      };
      if (std::ranges::none_of(builds.configs(), in_config) &&
          std::ranges::none_of(builds.platforms(), in_platform)) {
        strays.push_back(stray);
      }
    }
    return logic_.Or(std::move(strays));
  }

  Formula Translate(Term term) {
    if (term.is_platform()) return platform_(term);
    if (term.kind == Term::Kind::kAtom) return enabled_[term.id];
    const auto [on, off] = sides_[term.id];
    if (term.value == Switch::kAuto) return logic_.Not(logic_.Or({on, off}));
    return term.value == Switch::kOn ? on : off;
  }

  const Catalogue& catalogue_;
  Flags& options_;
  Conditions& conditions_;
  FlagLogic& logic_;
  PlatformFormula platform_;
  std::vector<Sides> sides_;
  std::map<const Selection*, Formula> unlisted_;  // It has a value that is none of its choices.
  std::vector<Formula> enabled_;
  Translation<Logic, Formula> translate_;
  std::vector<Formula> errors_;
  CatalogueLogic result_;
};

}  // namespace

CatalogueLogic TranslateCatalogue(const Catalogue& catalogue, const Builds& builds, Flags& options,
                                  Conditions& conditions) {
  FlagLogic& logic = options.logic();
  const auto by_row = [&](Term name) {
    if (name.kind == Term::Kind::kOs) return logic.Is(builds.OsIs(name.id));
    if (name.kind == Term::Kind::kCpu) return logic.Is(builds.CpuIs(name.id));
    const Platform row = catalogue.platforms.rows[name.id].platform;
    return logic.And({logic.Is(builds.OsIs(row.os)), logic.Is(builds.CpuIs(row.cpu))});
  };
  return CatalogueTranslator(catalogue, options, conditions, by_row).Finish(builds);
}

GeneratedKeys KeysOf(const Catalogue& catalogue, BazelVersion version, Flags& options,
                     Conditions& conditions) {
  return CatalogueTranslator(catalogue, options, conditions,
                             PlatformKeys(catalogue.platforms, version, options, conditions))
      .Keys();
}

void DefineGeneratedKeys(const Catalogue& catalogue, BazelVersion version, PackageSet& loaded,
                         Flags& options, Conditions& conditions) {
  GeneratedText generated;
  for (const auto& [label, key] : KeysOf(catalogue, version, options, conditions).by_label) {
    const Target* target = loaded.Find(label).target;
    if (target != nullptr && generated.Holds(target->caller.location()))
      conditions.Define(label, key.ways, key.has_select);
  }
}

}  // namespace tfconfig::bazel
