// .bzl files that load each other. What they define is unknown.
#include "engine/lint/context.h"

namespace tfconfig::lint {
namespace {

void CheckLoadCycle(Context& context) {
  context.ReportLoadFaults(bazel::LoadFault::Kind::kLoadCycle);
}

}  // namespace

extern const LintRule kLoadCycle{"load-cycle", ".bzl files load each other",
                                 "Move what the files share into a third file.", CheckLoadCycle};

}  // namespace tfconfig::lint
