// The targets and files that a package may have beyond those that were seen to be declared.
#pragma once

#include "engine/builds/bazel/package.h"

namespace tfconfig::bazel {

// By custom a macro names what it declares after its own name or its arguments. The arguments of
// `user`, which only mentions the name, do not count.
bool MayDeclare(const Package& package, string_view name, const Target* user = nullptr);

}  // namespace tfconfig::bazel
