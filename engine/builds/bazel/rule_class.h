// What is known of a rule: enough to tell which attributes hold labels.
#pragma once

#include "engine/syntax/starlark/value.h"

namespace tfconfig::bazel {

enum class AttributeType { kLabelList, kLabel, kText, kUnknown };

// What a call such as attr.label() says. The evaluator holds it as a tuple.
struct AttributeClass {
  string_view type;  // Such as "label_list". Empty if it is not known.
  starlark::Value cfg;
  starlark::Value default_value;
  bool is_configurable = true;

  static AttributeClass Of(starlark::Value tuple);
};

struct RuleClass {
  enum class Origin {
    kBuiltIn,   // Bazel's own, or a well-known wrapper such as rules_cc's.
    kStarlark,  // Made by rule().
    kUnknown,   // Any function that cannot be read.
  };

  Origin origin = Origin::kUnknown;
  string_view name;
  // These are for kStarlark.
  starlark::Value attributes;     // Each name with its AttributeClass.
  starlark::Value build_setting;  // None, or the tuple (type, is a flag).
  starlark::Value cfg;
  starlark::Value implementation;
  bool has_implicit_outputs = false;

  std::span<const starlark::Entry> DeclaredAttributes() const;
  AttributeClass Declared(string_view attribute) const;
  AttributeType TypeOf(string_view attribute) const;
  bool AllowsSelect(string_view attribute) const;
};

// The rule set that has it, for a rule that Bazel 9 no longer has by itself. Else empty.
string_view RuleSetOf(string_view rule);

// Whether Bazel has, or once had, a rule of this name, or a well-known repository has.
bool IsBuiltInRule(string_view name);

// Whether some release of Bazel may define this name in every file.
bool MayBePredeclared(string_view name);

}  // namespace tfconfig::bazel
