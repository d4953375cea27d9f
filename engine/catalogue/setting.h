// The values that are not on or off, and what `configure` checks and writes. Builds see a setting
// only if it has a selection.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/base/diagnostic.h"
#include "engine/catalogue/condition.h"
#include "engine/catalogue/number.h"
#include "engine/catalogue/vocabulary.h"

namespace tfconfig {

// An index into Settings::all.
using SettingId = int;

// `python`, `python.version` or `host.os`.
struct Reference {
  static constexpr SettingId kHost = -1;

  SettingId setting = kHost;
  std::string fact;  // Empty for the value itself.
};

// Every setting has this fact: its value, if the user gave it.
inline constexpr string_view kGivenFact = "given";

// Text with ${references} in it.
struct Template {
  struct Part {
    std::string text;
    std::optional<Reference> reference;  // Follows the text.
  };

  std::vector<Part> parts;
  Location location;
};

// `python.version >= 3.9`; or `python` alone, which holds if it has a value.
struct Comparison {
  enum class Relation { kIsSet, kEqual, kUnequal, kLess, kAtMost, kGreater, kAtLeast, kHas };

  Reference subject;
  Relation relation = Relation::kIsSet;
  std::string operand;
};

// A condition that may hold comparisons.
struct Guard {
  Formula condition = Constant(true);
  std::string text;  // As written. Empty if it always holds.
  Location location;
  bool names_host = false;
};

struct Case {
  Guard when;
  Template value;
};

struct NamedTemplate {
  std::string name;
  Template value;
};

// The words of a bazelrc line. They are split before values go in, so a value stays one word.
using RcTemplate = std::vector<Template>;

struct BuildInputs {
  std::vector<RcTemplate> bazel;
  std::vector<NamedTemplate> cmake;
};

struct Setting {
  std::string name;
  std::string help;
  Location location;
  SettingType type = SettingType::kText;
  Guard when;
  std::vector<std::string> variables;
  std::vector<Case> defaults;
  std::vector<Case> additions;
  std::vector<std::string> choices;
  std::string choices_file;
  std::string contains;
  // Set if it has `min` or `max`, or builds compare it.
  std::optional<NumberRange> range;
  std::optional<int> selection;  // An index into Catalogue::selections.

  const Detector* detector = nullptr;
  Guard detect_when;
  std::vector<NamedTemplate> inputs;

  std::optional<Severity> if_missing;
  Guard needed_when;  // Else it is fine to have no value.
  std::string hint;
  bool keeps_empty = false;
  Guard ask;
  BuildInputs writes;
};

struct SettingLimit {
  Guard when;
  Guard requirement;
  Severity severity = Severity::kError;
  Template message;
  Template hint;
};

struct Effect {
  struct Edit {
    std::string path;
    std::string from;
    std::string to;
  };

  struct Deletion {
    std::string folder;
    std::string ending;
  };

  Guard when;
  Location location;
  BuildInputs writes;
  std::vector<FeatureId> left_out;
  std::vector<FeatureId> enabled;
  std::vector<FeatureId> disabled;
  std::vector<NamedTemplate> scripts;  // These two are named by their paths.
  std::vector<NamedTemplate> links;
  std::vector<Edit> edits;
  std::vector<Deletion> deletions;
  std::optional<Template> next;
};

struct UnreadVariables {
  Guard when;
  std::vector<std::string> variables;
  std::string hint;
};

struct Settings {
  std::vector<Setting> all;  // Each names only those before it.
  std::vector<Comparison> comparisons;
  std::vector<SettingLimit> limits;
  std::vector<Effect> effects;
  std::vector<UnreadVariables> unread;
  std::optional<std::vector<FeatureId>> asked;  // All, if the catalogue does not say.
  std::vector<FeatureId> dependent;

  int size() const { return static_cast<int>(all.size()); }
  std::optional<SettingId> Find(string_view name) const;
  std::optional<SettingId> FindByVariable(string_view variable) const;
  std::vector<std::string> Names() const;
  std::string NameOf(const Reference& reference) const;
};

// ">=". Empty for kIsSet.
string_view SymbolOf(Comparison::Relation relation);

// `order` is negative, zero or positive. False for kIsSet and kHas.
bool Satisfies(int order, Comparison::Relation relation);

// Empty if it has references.
std::optional<std::string> LiteralOf(const Template& text);

std::string TextOf(const Settings& settings, const Template& text);

// "/arch:AVX if windows; else -O2".
std::string TextOf(const Settings& settings, const std::vector<Case>& cases);

}  // namespace tfconfig
