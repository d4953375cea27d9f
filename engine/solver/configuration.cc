#include "engine/solver/configuration.h"

#include <algorithm>
#include <iterator>

namespace tfconfig {
string_view NameOf(Switch value) {
  return value == Switch::kAuto ? "auto" : value == Switch::kOn ? "on" : "off";
}

bool Holds(const Catalogue& catalogue, Term term, const Configuration& in) {
  switch (term.kind) {
    case Term::Kind::kOs: return in.platform.os == term.id;
    case Term::Kind::kCpu: return in.platform.cpu == term.id;
    case Term::Kind::kRow: return in.platform == catalogue.platforms.rows[term.id].platform;
    case Term::Kind::kSwitch: return in.switches[term.id] == term.value;
    default: return in.enabled[term.id];
  }
}

bool Holds(const Catalogue& catalogue, Formula condition, const Configuration& in) {
  return condition.Holds([&](Binding test) { return Holds(catalogue, Term::Of(test), in); });
}

std::vector<bool> TraitsOf(const Catalogue& catalogue, Platform platform) {
  return Mapped(catalogue.platform_tests,
                [&](const Binding test) { return Holds(catalogue, Term::Of(test), {platform}); });
}

Configuration Evaluate(const Catalogue& catalogue, Platform platform,
                       std::vector<Switch> switches) {
  Configuration result{platform, std::move(switches), std::vector<bool>(catalogue.size())};
  const auto is_broken = [&](const Demand& demand) { return IsBroken(catalogue, demand, result); };
  for (const FeatureId id : catalogue.order) {
    result.enabled[id] = Holds(catalogue, catalogue.features[id].meaning.is_enabled, result);
    if (result.switches[id] == Switch::kOn)
      std::ranges::copy_if(LimitsOf(catalogue, id), std::back_inserter(result.errors), is_broken);
  }
  std::ranges::copy_if(RulesOf(catalogue), std::back_inserter(result.errors), is_broken);
  return result;
}

Configuration EvaluateDefaults(const Catalogue& catalogue, Platform platform) {
  return Evaluate(catalogue, platform, std::vector(catalogue.size(), Switch::kAuto));
}

std::vector<Demand> RulesOf(const Catalogue& catalogue) {
  std::vector<Demand> demands;
  demands.reserve(catalogue.rules.size());
  for (int i = 0; i < std::ssize(catalogue.rules); ++i) {
    demands.push_back({Demand::Kind::kRule, 0, i});
  }
  return demands;
}

std::vector<Demand> LimitsOf(const Catalogue& catalogue, FeatureId feature) {
  const Feature& limits = catalogue.features[feature];
  std::vector<Demand> demands;
  demands.reserve(limits.platforms.size() + limits.requirements.size() + limits.conflicts.size());
  const auto add = [&](Demand::Kind kind, size_t count) {
    for (size_t i = 0; i < count; ++i) demands.push_back({kind, feature, static_cast<int>(i)});
  };
  add(Demand::Kind::kPlatform, limits.platforms.size());
  add(Demand::Kind::kRequirement, limits.requirements.size());
  add(Demand::Kind::kConflict, limits.conflicts.size());
  return demands;
}

Formula ConditionOf(const Catalogue& catalogue, const Demand& demand) {
  if (demand.kind == Demand::Kind::kRule) return catalogue.rules[demand.index].condition;
  const Feature& feature = catalogue.features[demand.feature];
  switch (demand.kind) {
    case Demand::Kind::kPlatform: return feature.platforms[demand.index].condition;
    case Demand::Kind::kRequirement: return feature.requirements[demand.index].condition;
    case Demand::Kind::kConflict: return feature.conflicts[demand.index].condition;
    default: return Logic::kTrue;
  }
}

bool IsBroken(const Catalogue& catalogue, const Demand& demand, const Configuration& in) {
  return !Holds(catalogue, ConditionOf(catalogue, demand), in);
}

std::vector<FeatureId> FeaturesIn(const Catalogue& catalogue, const Demand& demand) {
  if (demand.kind != Demand::Kind::kConflict) return FeaturesIn(ConditionOf(catalogue, demand));
  return {catalogue.features[demand.feature].conflicts[demand.index].rival};
}

std::vector<Platform> SupportedPlatforms(const Catalogue& catalogue) {
  std::vector<Platform> platforms;
  for (const PlatformRow& row : catalogue.platforms.rows) {
    if (Holds(catalogue, catalogue.supported.condition, {row.platform})) {
      platforms.push_back(row.platform);
    }
  }
  return platforms;
}

}  // namespace tfconfig
