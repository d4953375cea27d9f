// A file that does not parse. What it would define is unknown, so its users raise no alarm.
#include "engine/lint/rules.h"

namespace tfconfig::lint {

void CheckSyntaxError(Context& context) {
  context.ReportLoadFaults(bazel::LoadFault::Kind::kSyntax);
}

}  // namespace tfconfig::lint
