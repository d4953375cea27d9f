// What a .bzl file defines for Bazel to call: attributes, transitions, symbolic macros, and rules
// that compute a flag. Those functions are run with what is known of their arguments.
#pragma once

#include "engine/builds/bazel/value_reader.h"
#include "engine/syntax/starlark/call.h"

namespace tfconfig::bazel {

inline constexpr string_view kFeatureFlag = "FeatureFlagInfo";

// attr.TYPE(), where `self` is the type; transition(); macro(); config_common.FeatureFlagInfo().
starlark::Value DefineAttribute(const starlark::Call& call);
starlark::Value DefineTransition(const starlark::Call& call);
starlark::Value DefineMacro(const starlark::Call& call);
starlark::Value MakeFeatureFlag(const starlark::Call& call);

// What `cfg`, of the rule or of one of its attributes, does for the target that `call` declares.
Transition ReadTransition(starlark::Value cfg, const RuleClass& rule, const starlark::Call& call,
                          const ValueReader& reader);

// The value of the FeatureFlagInfo that the target gives in every configuration, if there is one.
std::optional<std::string> ConstantFlagOf(const RuleClass& rule, const starlark::Call& call,
                                          const ValueReader& reader);

}  // namespace tfconfig::bazel
