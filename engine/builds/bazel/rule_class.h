// What is known of a rule: enough to tell which attributes hold labels.
#pragma once

#include "engine/syntax/starlark/value.h"

namespace tfconfig::bazel {

enum class AttributeType { kLabelList, kLabel, kText, kUnknown };

struct RuleClass {
  enum class Origin {
    kBuiltIn,   // Bazel's own, or a well-known wrapper such as rules_cc's.
    kStarlark,  // Made by rule().
    kUnknown,   // Any function that cannot be read.
  };

  Origin origin = Origin::kUnknown;
  string_view name;
  starlark::Value attributes;     // For kStarlark: each name with its type, such as "label_list".
  starlark::Value build_setting;  // For kStarlark: None, or the tuple (type, is a flag).

  AttributeType TypeOf(string_view attribute) const;
  bool AllowsSelect(string_view attribute) const;
};

// Whether Bazel has, or once had, a rule of this name, or a well-known repository has.
bool IsBuiltInRule(string_view name);

// Whether some release of Bazel may define this name in every file.
bool MayBePredeclared(string_view name);

}  // namespace tfconfig::bazel
