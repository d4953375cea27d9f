// A select in a list, in a branch of another, in a loop, or in an attribute such as tags.
#include "engine/lint/rules.h"

namespace tfconfig::lint {

void CheckNestedSelect(Context& context) {
  context.ReportLoadFaults(bazel::LoadFault::Kind::kNestedSelect);
}

}  // namespace tfconfig::lint
