// .bzl files that load each other. What they define is unknown.
#include "engine/lint/rules.h"

namespace tfconfig::lint {

void CheckLoadCycle(Context& context) {
  context.ReportLoadFaults(bazel::LoadFault::Kind::kLoadCycle);
}

}  // namespace tfconfig::lint
