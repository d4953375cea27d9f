// Parses Starlark:
//
//   Arena arena;
//   const Program program = Parse(file, Dialect::kBuild, arena);
//   if (program.error) ...
#pragma once

#include "engine/syntax/starlark/syntax.h"

namespace tfconfig::starlark {

enum class Dialect {
  kBuild,      // No def, and no if or for statements.
  kExtension,  // A .bzl file.
  kTemplate,   // Either, with the `%{name}` placeholders of repository rules.
};

// Stops at the first fault. The depth of the tree has a cap, so it can be walked recursively.
Program Parse(const SourceFile& file, Dialect dialect, Arena& arena);

// A step of Parse: ties each name to its variable, so that the evaluator looks nothing up by name.
// Fills in the slots of the statements, and the rest of `program`. Throws PastCap if the tree
// is too deep to walk.
void ResolveNames(Program& program);

}  // namespace tfconfig::starlark
