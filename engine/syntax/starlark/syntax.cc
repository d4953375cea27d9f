#include "engine/syntax/starlark/syntax.h"

#include "absl/strings/str_cat.h"
#include "engine/base/caps.h"

namespace tfconfig::starlark {

const Node* WrittenName(const Node& call) {
  if (call.kind != Syntax::kCall) return nullptr;
  for (const Node* argument : call.children) {
    if (argument->kind == Syntax::kNamed && argument->text == "name" &&
        (*argument)[0].kind == Syntax::kString)
      return argument->children[0];
  }
  return nullptr;
}

void CheckNesting(int depth, const Span& at) {
  if (depth <= caps::kStarlarkTreeDepth) return;
  throw PastCap{
      {at, absl::StrCat("this is nested ", MoreThan(caps::kStarlarkTreeDepth), " levels deep")}};
}

}  // namespace tfconfig::starlark
