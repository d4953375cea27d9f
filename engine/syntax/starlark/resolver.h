// Ties each name to its variable, so that the evaluator looks nothing up by name.
#pragma once

#include "engine/syntax/starlark/syntax.h"

namespace tfconfig::starlark {

// Fills in the slots of the statements, and the rest of `program`. Throws PastCap if the tree
// is too deep to walk.
void ResolveNames(Program& program);

}  // namespace tfconfig::starlark
