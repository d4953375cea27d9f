// A platform and switches, and what the catalogue's meaning makes of them.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "engine/catalogue/catalogue.h"

namespace tfconfig {

inline Switch SwitchTo(bool enable) { return enable ? Switch::kOn : Switch::kOff; }

// "auto", "on" or "off".
string_view NameOf(Switch value);

// One thing that the catalogue or the user demands of a configuration.
struct Demand {
  enum class Kind {
    kRequest,      // The atom's switch is as the user set it; `index` says which request.
    kPlatform,     // If the atom is true, its platforms[index] holds.
    kRequirement,  // If the atom is true, its requirements[index] holds.
    kConflict,     // If the feature is on, the rival in its conflicts[index] is not.
    kRule,         // rules[index] holds. There is no atom.
    kManual,       // Its switch, or all of its selection's, stay auto: only the user may set them.
  };

  Kind kind;
  AtomId atom = 0;
  int index = 0;

  bool operator==(const Demand&) const = default;
};

struct Configuration {
  Platform platform;
  std::vector<Switch> switches;  // By atom.
  std::vector<bool> enabled;
  std::vector<Demand> errors;           // The ones that are broken. A build stops if there is any.
  std::vector<Demand> dropped;          // The broken limits of soft features that are switched on.
  std::map<AtomId, std::string> texts;  // What was given for each number, text and label.
};

Configuration Evaluate(const Catalogue& catalogue, Platform platform, std::vector<Switch> switches);
// With every switch at auto.
Configuration EvaluateDefaults(const Catalogue& catalogue, Platform platform);

// The value that is switched on, whether or not the setting applies. Else null.
const Selection::Value* SwitchedValue(const Selection& selection, const Configuration& in);
// The default that counts while none is.
const Selection::Default& DefaultOf(const Catalogue& catalogue, const Selection& selection,
                                    const Configuration& in);
// What a build would be given for a value that is switched on.
const std::string& GivenText(const Selection::Value& value, const Configuration& in);
// Empty if the setting does not apply, or has no default and was given nothing.
std::optional<std::string> ValueOf(const Catalogue& catalogue, const Selection& selection,
                                   const Configuration& in);

// A condition that names no atom needs only the configuration's platform.
bool Holds(const Catalogue& catalogue, Formula condition, const Configuration& in);
bool Holds(const Catalogue& catalogue, Term term, const Configuration& in);
// Platforms for which this is equal cannot be told apart by the catalogue.
std::vector<bool> TraitsOf(const Catalogue& catalogue, Platform platform);

// The demands of kinds kPlatform, kRequirement and kConflict, in that order.
std::vector<Demand> LimitsOf(const Catalogue& catalogue, AtomId id);
std::vector<Demand> RulesOf(const Catalogue& catalogue);

// What a rule or a limit asks for. A broken limit quietly disables a feature whose switch is auto,
// and is an error for one that is switched on. True for the other demands.
Formula ConditionOf(const Catalogue& catalogue, const Demand& demand);
bool IsBroken(const Catalogue& catalogue, const Demand& demand, const Configuration& in);

// The atoms that it names, or the rival of a conflict.
std::vector<AtomId> AtomsIn(const Catalogue& catalogue, const Demand& demand);

// The rows that `supported` admits, in the table's order.
std::vector<Platform> SupportedPlatforms(const Catalogue& catalogue);

}  // namespace tfconfig
