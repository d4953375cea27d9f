// What lint had to leave: a file that it cannot read, one that does not end, or a loop of links.
#include "engine/lint/rules.h"

namespace tfconfig::lint {

void CheckNotChecked(Context& context) {
  context.ReportLoadFaults(bazel::LoadFault::Kind::kUnreadable, Severity::kWarning);
  context.ReportLoadFaults(bazel::LoadFault::Kind::kLimit, Severity::kWarning);
  for (const std::string& path : context.workspace.tree().loops()) {
    context
        .Report(Severity::kWarning, {},
                "this link leads to a folder above itself, and was not followed",
                "remove it, or name it in .bazelignore")
        .diagnostic.place.file = path;
  }
}

}  // namespace tfconfig::lint
