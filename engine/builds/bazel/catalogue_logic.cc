#include "engine/builds/bazel/catalogue_logic.h"

#include "absl/strings/str_cat.h"
#include "engine/base/generated_text.h"
#include "engine/logic/translation.h"
#include "engine/solver/configuration.h"
#include "engine/syntax/yaml/yaml.h"

namespace tfconfig::bazel {
namespace {

// Whether a value means on, as the generated runtime reads it. `meanings` has those in the
// catalogue.
std::optional<bool> MeaningOfValue(const std::string& given,
                                   const std::map<std::string, bool>& meanings) {
  if (meanings.contains(given)) return meanings.at(given);
  const std::optional<bool> truth = ParseBoolean(given);
  if (!truth) return std::nullopt;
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
  CatalogueTranslator(const Catalogue& catalogue, Flags& options, PlatformFormula platform)
      : catalogue_(catalogue),
        options_(options),
        logic_(options.logic()),
        platform_(std::move(platform)),
        enabled_(catalogue.size()),
        translate_(logic_, [this](Formula part) {
          return part.kind() == Formula::Kind::kIs ? std::optional(Translate(Term::Of(part.test())))
                                                   : std::nullopt;
        }) {
    for (const Feature& feature : catalogue_.features) {
      result_.switches.push_back({SwitchOf(feature.names, true), SwitchOf(feature.names, false),
                                  translate_(feature.meaning.fits_platform)});
      sides_.push_back(SidesOf(feature.names, feature.former_names));
    }
    for (const FeatureId id : catalogue_.order) {
      const auto [on, off] = sides_[id];
      const Meaning& meaning = catalogue_.features[id].meaning;
      // Two defines can say on and off at once. After an error, nothing is built with the feature.
      errors_.push_back(
          logic_.And({on, logic_.Or({off, logic_.Not(translate_(meaning.is_within_limits))})}));
      enabled_[id] = logic_.And({translate_(meaning.is_enabled), logic_.Not(errors_.back())});
    }
  }

  CatalogueLogic Finish(const Builds& builds) {
    errors_.push_back(logic_.Not(translate_(catalogue_.supported.condition)));
    for (const Rule& rule : catalogue_.rules)
      errors_.push_back(logic_.Not(translate_(rule.condition)));
    errors_.push_back(AnyStrayOption(builds));
    errors_.push_back(AnyOldSwitch());
    result_.is_valid = logic_.Not(logic_.Or(errors_));
    return std::move(result_);
  }

  void DefineKeys(PackageSet& loaded, Conditions& conditions) {
    GeneratedText generated;
    const auto define = [&](const std::string& name, std::vector<Conditions::Way> ways,
                            bool is_condition) {
      const std::string label = options_.LabelOf(catalogue_.LabelOf(name));
      const Target* target = loaded.Find(label).target;
      if (target != nullptr && generated.Holds(target->caller.location()))
        conditions.Define(label, std::move(ways), is_condition);
    };
    const auto define_all = [&](const FeatureNames& names, Formula enabled, Sides sides) {
      define(names.condition, {{enabled, {names.condition}}}, true);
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
    for (FeatureId id = 0; id < catalogue_.size(); ++id)
      define_all(catalogue_.features[id].names, enabled_[id], sides_[id]);
    for (const Retired& retired : catalogue_.retired)
      define_all(retired.names, Logic::kFalse, SidesOf(retired.names, {}));
  }

 private:
  // When a feature is switched on, and when off.
  struct Sides {
    Formula on;
    Formula off;
  };

  // Of all the values that say so, only those that the workspace mentions are looked at.
  Sides SidesOf(const FeatureNames& names, const std::vector<FormerName>& former_names) {
    std::map<VariableId, std::map<std::string, bool>> meanings;
    const auto add = [&](const FeatureNames& some) {
      for (const bool on : {true, false}) {
        const Binding setting = SwitchOf(some, on);
        meanings[setting.variable][logic_.variable(setting.variable).values[setting.value]] = on;
      }
    };
    add(names);
    for (const FormerName& former : former_names) add(former.names);
    std::vector<Formula> on;
    std::vector<Formula> off;
    for (const auto& [variable, own] : meanings) {
      const std::vector<std::string>& values = logic_.variable(variable).values;
      for (int value = 1; value < std::ssize(values); ++value) {
        if (const std::optional<bool> is_on = MeaningOfValue(values[value], own))
          (*is_on ? on : off).push_back(logic_.Is({variable, value}));
      }
    }
    return {logic_.Or(std::move(on)), logic_.Or(std::move(off))};
  }

  Binding SwitchOf(const FeatureNames& names, bool on) {
    if (catalogue_.style == SwitchStyle::kFlag) {
      const std::string label = options_.LabelOf(catalogue_.LabelOf(names.flag));
      const VariableId flag = logic_.VariableNamed(Variable::Kind::kFlag, label, "auto");
      return {flag, logic_.ValueNumber(flag, on ? "on" : "off")};
    }
    const BazelSide& side = names.Side(on);
    return options_.Native("define", absl::StrCat(side.define, "=", side.value))
        .value_or(Binding());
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
    if (term.kind == Term::Kind::kFeature) return enabled_[term.id];
    const auto [on, off] = sides_[term.id];
    if (term.value == Switch::kAuto) return logic_.Not(logic_.Or({on, off}));
    return term.value == Switch::kOn ? on : off;
  }

  const Catalogue& catalogue_;
  Flags& options_;
  FlagLogic& logic_;
  PlatformFormula platform_;
  std::vector<Sides> sides_;
  std::vector<Formula> enabled_;
  Translation<Logic, Formula> translate_;
  std::vector<Formula> errors_;
  CatalogueLogic result_;
};

// As the generated runtime tells a platform: by the project's own settings, and else by
// constraints.
class PlatformKeys {
 public:
  PlatformKeys(const PlatformTable& table, BazelVersion version, Flags& options,
               Conditions& conditions)
      : table_(table), version_(version), options_(options), conditions_(conditions) {}

  Formula operator()(Term name) const {
    if (name.kind == Term::Kind::kOs) return Part(table_.systems, name.id);
    if (name.kind == Term::Kind::kCpu) return Part(table_.cpus, name.id);
    const PlatformRow& row = table_.rows[name.id];
    if (!row.config_setting.empty()) return Matches(row.config_setting);
    return options_.logic().And(
        {Part(table_.systems, row.platform.os), Part(table_.cpus, row.platform.cpu)});
  }

 private:
  Formula Matches(const std::string& label) const {
    return conditions_.Resolve(options_.LabelOf(label)).matches;
  }

  Formula Part(const std::vector<PlatformPart>& parts, int index) const {
    if (!parts[index].config_setting.empty()) return Matches(parts[index].config_setting);
    FlagLogic& logic = options_.logic();
    std::vector<Formula> constraints =
        Mapped(parts[index].ConstraintsIn(version_),
               [&](const std::string& label) { return Matches(label); });
    std::vector<Formula> all = {logic.Or(std::move(constraints))};
    for (const PlatformPart& rival : parts) {
      if (!rival.config_setting.empty()) all.push_back(logic.Not(Matches(rival.config_setting)));
    }
    return logic.And(std::move(all));
  }

  const PlatformTable& table_;
  BazelVersion version_;
  Flags& options_;
  Conditions& conditions_;
};

}  // namespace

CatalogueLogic TranslateCatalogue(const Catalogue& catalogue, const Builds& builds,
                                  Flags& options) {
  FlagLogic& logic = options.logic();
  const auto by_row = [&](Term name) {
    if (name.kind == Term::Kind::kOs) return logic.Is(builds.OsIs(name.id));
    if (name.kind == Term::Kind::kCpu) return logic.Is(builds.CpuIs(name.id));
    const Platform row = catalogue.platforms.rows[name.id].platform;
    return logic.And({logic.Is(builds.OsIs(row.os)), logic.Is(builds.CpuIs(row.cpu))});
  };
  return CatalogueTranslator(catalogue, options, by_row).Finish(builds);
}

void DefineGeneratedKeys(const Catalogue& catalogue, BazelVersion version, PackageSet& loaded,
                         Flags& options, Conditions& conditions) {
  CatalogueTranslator(catalogue, options,
                      PlatformKeys(catalogue.platforms, version, options, conditions))
      .DefineKeys(loaded, conditions);
}

}  // namespace tfconfig::bazel
