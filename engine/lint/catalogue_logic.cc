#include "engine/lint/catalogue_logic.h"

#include "absl/strings/str_cat.h"
#include "engine/solver/meaning.h"

namespace tfconfig::lint {
namespace {

using bazel::Formula;
using bazel::Logic;
using bazel::Setting;
using bazel::Variable;

class Translator {
 public:
  Translator(const Catalogue& catalogue, const Builds& builds, bazel::Options& options)
      : catalogue_(catalogue),
        builds_(builds),
        options_(options),
        logic_(options.logic()),
        enabled_(catalogue.size()) {}

  CatalogueLogic Run() {
    for (const Feature& feature : catalogue_.features) {
      result_.switches.push_back({SwitchOf(feature.names, true), SwitchOf(feature.names, false),
                                  Translate(Joined(feature.platforms))});
    }
    std::vector<Formula> errors = {logic_.Not(Translate(catalogue_.supported.condition))};
    for (const FeatureId id : catalogue_.order) {
      const Formula on = Is(result_.switches[id].on);
      const Formula off = Is(result_.switches[id].off);
      const Formula limited = AnyBroken(LimitsOf(catalogue_, id));
      const Formula by_default = Translate(catalogue_.features[id].default_on.condition);
      enabled_[id] =
          logic_.Or({on, logic_.And({logic_.Not(off), by_default, logic_.Not(limited)})});
      errors.push_back(logic_.And({on, logic_.Or({off, limited})}));
    }
    errors.push_back(AnyBroken(RulesOf(catalogue_)));
    errors.push_back(AnyStrayOption());
    errors.push_back(AnyOldSwitch());
    result_.is_valid = logic_.Not(logic_.Or(errors));
    return std::move(result_);
  }

 private:
  Formula Is(const Setting& setting) { return logic_.Is(setting.variable, setting.value); }

  Setting SwitchOf(const FeatureNames& names, bool on) {
    if (catalogue_.style == SwitchStyle::kFlag) {
      const std::string label = options_.LabelOf(catalogue_.LabelOf(names.flag));
      const bazel::VariableId flag = logic_.VariableNamed(Variable::Kind::kFlag, label, "auto");
      return {flag, logic_.ValueNumber(flag, on ? "on" : "off")};
    }
    const BazelSwitch& side = names.Side(on);
    return options_.Native("define", absl::StrCat(side.define, "=", side.value))
        .value_or(Setting());
  }

  // A former switch means what today's does, and so is no way around the feature's limits.
  Formula AnyOldSwitch() {
    std::vector<Formula> uses;
    for (const Feature& feature : catalogue_.features) {
      for (const FormerName& former : feature.former_names) {
        for (const bool on : {true, false}) {
          uses.push_back(logic_.And(
              {Is(SwitchOf(former.names, on)), logic_.Not(Is(SwitchOf(feature.names, on)))}));
        }
      }
    }
    for (const Retired& retired : catalogue_.retired) {
      uses.push_back(Is(SwitchOf(retired.names, true)));
    }
    return logic_.Or(std::move(uses));
  }

  // A define that only ever comes with a feature's switch is no way around the feature's limits.
  Formula AnyStrayOption() {
    std::map<std::pair<bazel::VariableId, int>, std::vector<Setting>> owners;
    for (FeatureId id = 0; id < catalogue_.size(); ++id) {
      for (const auto& change : options_.Read(catalogue_.features[id].names.on.options).values) {
        if (logic_.variable(change.first).kind == Variable::Kind::kDefine)
          owners[change].push_back(result_.switches[id].on);
      }
    }
    std::vector<Formula> strays;
    for (const auto& [change, switches] : owners) {
      std::vector<Formula> all = {logic_.Is(change.first, change.second)};
      for (const Setting& on : switches) all.push_back(logic_.Not(Is(on)));
      const Formula stray = logic_.And(std::move(all));
      const bazel::Circuit circuit(logic_, stray);
      const auto in_config = [&](const NamedConfig& config) {
        return circuit.Holds(config.changes);
      };
      const auto in_platform = [&](const BuildPlatform& platform) {
        return circuit.Holds(platform.values);
      };
      if (std::ranges::none_of(builds_.configs(), in_config) &&
          std::ranges::none_of(builds_.platforms(), in_platform)) {
        strays.push_back(stray);
      }
    }
    return logic_.Or(std::move(strays));
  }

  Formula AnyBroken(const std::vector<Demand>& demands) {
    std::vector<Formula> broken;
    broken.reserve(demands.size());
    for (const Demand& demand : demands) broken.push_back(Translate(Broken(catalogue_, demand)));
    return logic_.Or(std::move(broken));
  }

  Formula Translate(const Condition& condition) { return TranslateSimple(Simplified(condition)); }

  Formula TranslateSimple(const Condition& condition) {
    using Kind = Condition::Kind;
    std::vector<Formula> operands;
    operands.reserve(condition.operands.size());
    for (const Condition& operand : condition.operands)
      operands.push_back(TranslateSimple(operand));
    switch (condition.kind) {
      case Kind::kFeature: return enabled_[condition.id];
      case Kind::kSwitchedOn: return Is(result_.switches[condition.id].on);
      case Kind::kOs: return Is(builds_.OsIs(condition.id));
      case Kind::kCpu: return Is(builds_.CpuIs(condition.id));
      case Kind::kRow: {
        const Platform row = catalogue_.platforms.rows[condition.id].platform;
        return logic_.And({Is(builds_.OsIs(row.os)), Is(builds_.CpuIs(row.cpu))});
      }
      case Kind::kNot: return logic_.Not(operands[0]);
      case Kind::kTrue:
      case Kind::kAnd: return logic_.And(std::move(operands));
      default: return logic_.Or(std::move(operands));
    }
  }

  const Catalogue& catalogue_;
  const Builds& builds_;
  bazel::Options& options_;
  Logic& logic_;
  std::vector<Formula> enabled_;
  CatalogueLogic result_;
};

}  // namespace

CatalogueLogic TranslateCatalogue(const Catalogue& catalogue, const Builds& builds,
                                  bazel::Options& options) {
  return Translator(catalogue, builds, options).Run();
}

}  // namespace tfconfig::lint
