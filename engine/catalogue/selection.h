// A setting that the committed files decide, as the solver and the builds see it: atoms of which
// exactly one is true while it applies. The compiler's family is one too.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/catalogue/atom.h"
#include "engine/catalogue/manner.h"
#include "engine/catalogue/setting.h"

namespace tfconfig {

struct Selection {
  // One choice; or numbers that no condition tells apart; or any text or label at all.
  struct Value {
    AtomId atom = 0;
    std::string text;  // The choice, or a number that stands for the others. Else empty.
    NumberRange range;
    PerBuild<std::vector<std::string>> spellings;  // Of a choice. The first is the one written.
    std::string condition;                         // Its key for select().
  };

  struct Default {
    Clause when;
    std::string text;
    std::string in_cmake;  // For a label, which means nothing there.
    AtomId atom = 0;
    Formula holds;  // `when`, and unless it is the last one, the limits of its value.
  };

  struct Threshold {
    AtomId atom;
    Comparison::Relation relation;
    int64_t number;
  };

  std::string name;
  Location location;
  std::optional<SettingId> setting;  // Empty for the compiler.
  SettingType type = SettingType::kChoice;
  BuildSet builds = kBothBuilds;
  Clause applies;
  std::vector<Value> values;
  // The first that holds counts. The last always does, with no text if the setting has no default.
  std::vector<Default> defaults;
  std::vector<Threshold> thresholds;
  bool is_advanced = false;
  Manner manner;
  // A condition names it or a choice has limits, so its value can change a solution.
  bool is_decisive = false;

  // Its switch in Bazel is one of these two. A flag that is an absolute label is the project's own.
  std::string define;
  std::string flag;
  std::string value_target;
  std::string cmake;
  std::vector<NamedTemplate> derived_in_cmake;  // Further variables, which name only its value.
  // The setting's own `writes` set the switch, to its default too, in the local file of that build.
  BuildSet is_written = kNoBuild;

  bool is_choice() const { return type == SettingType::kChoice; }

  // `text` must have passed the setting's checks, or else this is null.
  const Value* Find(string_view text) const;
  const Value& ValueOf(AtomId atom) const;

  // For people: "eigen|mkl", "NUMBER".
  std::string Pattern(BuildSystem build) const;

  // What a build is given for a value.
  std::string Spelled(BuildSystem build, const std::string& text) const;
};

}  // namespace tfconfig
