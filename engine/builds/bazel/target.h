// A target, its selects and its edges. Labels are in full form, and one that is not known is empty.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/syntax/starlark/syntax.h"

namespace tfconfig::bazel {

struct Branch {
  static constexpr int kUnknownValue = -1;

  std::string key;
  Span at;
  int value_class = 0;              // The same for branches whose values Bazel takes as equal.
  std::vector<std::string> labels;  // Of its value. Kept only where the owner says so.
  bool is_foreign = false;          // Its value is one label, in another repository.

  bool is_unanchored = false;  // Its key is text such as "//a:b", and no Label().

  // For certain.
  bool DiffersFrom(const Branch& other) const {
    return value_class != other.value_class && value_class != kUnknownValue &&
           other.value_class != kUnknownValue;
  }
};

// A plain value beside a select is held as a select with only a default, and no site.
struct Select {
  Span site;
  Span caller;        // The line of the BUILD file that led to it.
  std::string macro;  // The function that holds the site.
  std::vector<Branch> branches;
  std::vector<Branch> overwritten;  // By a later key that names the same label.
  bool has_no_match_error = false;
};

using Pairs = std::vector<std::pair<std::string, std::string>>;

// What a rule does to its own configuration, or to that of the targets in one attribute.
struct Transition {
  // kToHost is `cfg = "host"`, which is the same as "exec" from Bazel 6.
  enum class Kind { kNone, kToExec, kToHost, kSetsFlags, kUnknown };

  Kind kind = Kind::kNone;
  // For kSetsFlags. Each result has options, such as "cpu", or labels of flags, with their values.
  std::vector<Pairs> results;
  std::vector<std::string> computed;  // Those that it sets to something that is not known.

  bool is_for_tool() const { return kind == Kind::kToExec || kind == Kind::kToHost; }
};

struct Target {
  enum class Kind {
    kUnknown,  // Made by a macro that cannot be read, or from unknown values.
    kOtherRule,
    kConfigSetting,
    kAlias,
    kAnyGroup,
    kAllGroup,
    kConstraintSetting,
    kConstraintValue,
    kPlatform,
    kBuildSetting,
    kLabelFlag,
    kComputedFlag,  // A rule that works out the value which a config_setting tests.
  };
  enum class Role {
    kOrdinary,   // A wildcard builds it.
    kManual,     // It is built only when it is named or needed.
    kToolchain,  // It is built when Bazel chooses it for the platform.
  };

  Kind kind = Kind::kUnknown;
  std::string rule;
  std::string absent_repository;  // That of the macro which declares it.
  Span at;
  Span caller;
  size_t label_hash = 0;
  uint32_t first_edge = 0;  // Of its package.
  uint32_t edge_count = 0;

  // Who may use it, as the labels of `visibility`. Null if anyone may, or if that is not known.
  const std::vector<std::string>* audience = nullptr;
  std::optional<bool> is_for_tests;  // A test, or `testonly`. Empty if that is not known.

  Role role = Role::kOrdinary;
  std::vector<std::string> tags;           // Those that are known.
  std::vector<Select> compatible_with;     // With labels. Of a toolchain, its target_settings too.
  std::unique_ptr<Transition> transition;  // Null for none.

  // It was declared under a condition that is not known, as may others of its name be.
  bool is_guess = false;
  std::unique_ptr<Target> alternative;

  // The constraint values of a config_setting or a platform, the members of a group, the setting of
  // a constraint value, the default of a constraint setting, or the audience that a package_group
  // is.
  std::vector<std::string> labels;
  Pairs values;  // Of a config_setting, with each of its define_values as a "define".
  Pairs flag_values;
  std::optional<std::vector<std::string>> visibility;  // Of a setting or a flag that states it.
  Select actual;                                       // Of an alias, with labels.
  std::string parent;              // Of a platform; or the value that a constraint setting refines.
  std::vector<std::string> flags;  // Of a platform.
  bool is_public = false;          // Likewise.

  std::string setting_type;   // Of a build setting: "bool", "int" or "string".
  std::string default_value;  // Also of a label_flag, and of a computed flag that is constant.
  std::vector<std::string> allowed_values;
  bool is_flag = false;  // Whether the command line can set it.
};

// One mention of a label in an attribute.
struct Edge {
  static constexpr int kAlways = -1;

  const Target* source = nullptr;  // May be null if the transition is unknown.
  size_t label_hash = 0;
  int attribute = 0;  // Which of the package's attributes.
  int use = kAlways;  // Or which of the package's selects holds it, and in which branch.
  int branch = 0;
  bool is_in_full = false;  // It was a Label(), so its text is not relative to the package.
  string_view text;         // Empty unless its attribute is known or likely to hold labels.
};

struct EdgeAttribute {
  // kLikely is for a name such as `deps` of a macro that cannot be read.
  enum class Labels { kPerhaps, kLikely, kSurely };

  std::string name;
  Labels labels = Labels::kPerhaps;
  Transition transition;  // Unknown also where it is not certain that Bazel follows the edge.
};

}  // namespace tfconfig::bazel
