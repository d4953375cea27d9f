// The values of all settings in one configuration. They are settled in the order of declaration:
//
//   if (const auto query = values.Begin(id, given, diagnostics)) values.Finish(id, LookAt(*query));
//
// Nothing here looks at the machine.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/catalogue/setting_value.h"
#include "engine/configure/detection.h"
#include "engine/solver/configuration.h"

namespace tfconfig {

// Each beats those after it. The last stands apart: it is a choice that the solver made.
enum class Source { kNone, kCommandLine, kEnvironment, kSaved, kDetected, kDefault, kSolved };

// A value from the user, in the form that ReadSettingValue gives it.
struct Given {
  std::string value;
  Source source = Source::kNone;
  std::string variable;
  Location location;

  // Then `variable` is the option that has it.
  bool is_from_rc() const { return source == Source::kSaved && !variable.empty(); }
};

struct SettingValue {
  bool applies = false;
  std::optional<Given> given;
  std::optional<std::string> text;
  Source source = Source::kNone;
  Location default_location;

  std::string query;        // What must be looked up on the machine. Empty if nothing.
  bool is_pending = false;  // It has not been looked up.
  std::optional<Detection> detection;
};

class SettingValues {
 public:
  // Who takes a list or flags apart again.
  enum class Reader { kTfconfig, kCmake };

  SettingValues(const Catalogue& catalogue, Configuration solution, Platform host, PathRules rules);

  // Settles a value as far as the catalogue and the user can. What is left is the query.
  std::optional<Query> Begin(SettingId id, std::optional<Given> given, Diagnostics& diagnostics);
  void Finish(SettingId id, std::optional<Detection> detection);

  const Catalogue& catalogue() const { return *catalogue_; }
  const Configuration& solution() const { return solution_; }
  const SettingValue& operator[](SettingId id) const { return values_[id]; }

  // The setting whose detection this one's detector starts from.
  std::optional<SettingId> BasisOf(SettingId id) const;

  bool Holds(const Guard& guard) const;
  // The first setting in the condition that the user gave.
  std::optional<SettingId> GivenIn(const Guard& guard) const;
  std::vector<const Effect*> Effects() const;  // Those that apply.
  std::optional<std::string> Lookup(const Reference& reference) const;

  // These are empty if the template names a value that is not set.
  std::optional<std::string> Expand(const Template& text, Reader reader = Reader::kTfconfig) const;
  // If it names flags, there is a word for each.
  std::optional<std::vector<std::string>> ExpandWord(const Template& word) const;

  // With "nothing" for a value that is not set.
  std::string ExpandMessage(const Template& text) const;

  // "python.version is 3.8.10", for each value that the condition names.
  std::string ExplainComparisons(const Guard& guard) const;

 private:
  std::string DefaultOf(SettingId id, Diagnostics& diagnostics);
  void Settle(SettingId id, std::optional<std::string> text, Source source);
  bool Compare(const Comparison& comparison) const;
  SettingType TypeOf(const Reference& reference) const;

  const Catalogue* catalogue_;
  Configuration solution_;
  Platform host_;
  PathRules rules_;
  std::vector<SettingValue> values_;
};

}  // namespace tfconfig
