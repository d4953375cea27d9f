#include "engine/solver/meaning.h"

#include <algorithm>
#include <iterator>

namespace tfconfig {
string_view NameOf(Switch value) {
  return value == Switch::kAuto ? "auto" : value == Switch::kOn ? "on" : "off";
}

bool Holds(const Catalogue& catalogue, const Condition& condition, const Configuration& in) {
  using Kind = Condition::Kind;
  const std::vector<Condition>& operands = condition.operands;
  const auto holds = [&](const Condition& operand) { return Holds(catalogue, operand, in); };
  switch (condition.kind) {
    case Kind::kTrue: return true;
    case Kind::kFalse: return false;
    case Kind::kFeature: return in.enabled[condition.id];
    case Kind::kSwitchedOn: return in.switches[condition.id] == Switch::kOn;
    case Kind::kOs: return in.platform.os == condition.id;
    case Kind::kCpu: return in.platform.cpu == condition.id;
    case Kind::kRow: return in.platform == catalogue.platforms.rows[condition.id].platform;
    case Kind::kNot: return !holds(operands[0]);
    case Kind::kAnd: return std::ranges::all_of(operands, holds);
    case Kind::kOr: return std::ranges::any_of(operands, holds);
    case Kind::kImplies: return !holds(operands[0]) || holds(operands[1]);
    case Kind::kAtMostOne: return std::ranges::count_if(operands, holds) <= 1;
    case Kind::kExactlyOne: return std::ranges::count_if(operands, holds) == 1;
  }
  return false;
}

Configuration Evaluate(const Catalogue& catalogue, Platform platform,
                       std::vector<Switch> switches) {
  Configuration result{platform, std::move(switches), std::vector<bool>(catalogue.size())};
  const auto is_broken = [&](const Demand& demand) { return IsBroken(catalogue, demand, result); };
  for (const FeatureId id : catalogue.order) {
    if (result.switches[id] == Switch::kAuto) {
      result.enabled[id] = Holds(catalogue, catalogue.features[id].default_on.condition, result) &&
                           std::ranges::none_of(LimitsOf(catalogue, id), is_broken);
    } else if (result.switches[id] == Switch::kOn) {
      result.enabled[id] = true;
      std::ranges::copy_if(LimitsOf(catalogue, id), std::back_inserter(result.errors), is_broken);
    }
  }
  std::ranges::copy_if(RulesOf(catalogue), std::back_inserter(result.errors), is_broken);
  return result;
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

const Condition* ConditionOf(const Catalogue& catalogue, const Demand& demand) {
  switch (demand.kind) {
    case Demand::Kind::kPlatform:
      return &catalogue.features[demand.feature].platforms[demand.index].condition;
    case Demand::Kind::kRequirement:
      return &catalogue.features[demand.feature].requirements[demand.index].condition;
    case Demand::Kind::kRule: return &catalogue.rules[demand.index].condition;
    default: return nullptr;
  }
}

Condition Broken(const Catalogue& catalogue, const Demand& demand) {
  if (const Condition* condition = ConditionOf(catalogue, demand)) return Not(*condition);
  const Feature& feature = catalogue.features[demand.feature];
  const FeatureId rival = feature.conflicts[demand.index].rival;
  Condition switched_on{Condition::Kind::kSwitchedOn, rival};
  if (catalogue.features[rival].rank > feature.rank) return switched_on;
  return AnyOf({switched_on, {Condition::Kind::kFeature, rival}});
}

bool IsBroken(const Catalogue& catalogue, const Demand& demand, const Configuration& in) {
  // Broken() would copy the condition.
  if (const Condition* wanted = ConditionOf(catalogue, demand))
    return !Holds(catalogue, *wanted, in);
  return Holds(catalogue, Broken(catalogue, demand), in);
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
