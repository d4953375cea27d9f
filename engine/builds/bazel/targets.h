// Reads the rules that conditions are made of.
#pragma once

#include "engine/builds/bazel/value_reader.h"
#include "engine/syntax/starlark/call.h"

namespace tfconfig::bazel {

// Sets the kind of `target` and the fields for that kind. The kind is unknown if an attribute that
// matters is.
void ReadTarget(const RuleClass& rule, const starlark::Call& call, ValueReader& reader,
                Target& target);

}  // namespace tfconfig::bazel
