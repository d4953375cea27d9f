#include "engine/syntax/starlark/syntax.h"

#include "absl/strings/str_cat.h"

namespace tfconfig::starlark {

void CheckNesting(int depth, const Position& at) {
  constexpr int kMaxDepth = 400;
  if (depth <= kMaxDepth) return;
  throw SyntaxError{at, absl::StrCat("this is nested more than ", kMaxDepth, " levels deep"), true};
}

}  // namespace tfconfig::starlark
