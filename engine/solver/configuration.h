// A platform and switches, and what the catalogue's meaning makes of them.
#pragma once

#include <vector>

#include "engine/catalogue/catalogue.h"

namespace tfconfig {

inline Switch SwitchTo(bool enable) { return enable ? Switch::kOn : Switch::kOff; }

// "auto", "on" or "off".
string_view NameOf(Switch value);

// One thing that the catalogue or the user demands of a configuration.
struct Demand {
  enum class Kind {
    kRequest,      // The feature's switch is as the user set it; `index` says which request.
    kPlatform,     // If the feature is on, its platforms[index] holds.
    kRequirement,  // If the feature is on, its requirements[index] holds.
    kConflict,     // If the feature is on, the rival in its conflicts[index] is not.
    kRule,         // rules[index] holds. There is no feature.
    kManual,       // The feature's switch stays auto, as nobody but the user may set it.
  };

  Kind kind;
  FeatureId feature = 0;
  int index = 0;

  bool operator==(const Demand&) const = default;
};

struct Configuration {
  Platform platform;
  std::vector<Switch> switches;  // By feature.
  std::vector<bool> enabled;
  std::vector<Demand> errors;  // The ones that are broken. A build stops if there is any.
};

Configuration Evaluate(const Catalogue& catalogue, Platform platform, std::vector<Switch> switches);
// With every switch at auto.
Configuration EvaluateDefaults(const Catalogue& catalogue, Platform platform);

// A condition that names no feature needs only the configuration's platform.
bool Holds(const Catalogue& catalogue, Formula condition, const Configuration& in);
bool Holds(const Catalogue& catalogue, Term term, const Configuration& in);
// Platforms for which this is equal cannot be told apart by the catalogue.
std::vector<bool> TraitsOf(const Catalogue& catalogue, Platform platform);

// The demands of kinds kPlatform, kRequirement and kConflict, in that order.
std::vector<Demand> LimitsOf(const Catalogue& catalogue, FeatureId feature);
std::vector<Demand> RulesOf(const Catalogue& catalogue);

// What a rule or a limit asks for. A broken limit quietly disables a feature whose switch is auto,
// and is an error for one that is switched on. True for the other demands.
Formula ConditionOf(const Catalogue& catalogue, const Demand& demand);
bool IsBroken(const Catalogue& catalogue, const Demand& demand, const Configuration& in);

// The features that it names, or the rival of a conflict.
std::vector<FeatureId> FeaturesIn(const Catalogue& catalogue, const Demand& demand);

// The rows that `supported` admits, in the table's order.
std::vector<Platform> SupportedPlatforms(const Catalogue& catalogue);

}  // namespace tfconfig
