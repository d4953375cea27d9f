// What lint had to leave: a file that it cannot read, what passes a limit, or a loop of links.
#include "engine/lint/rules.h"

namespace tfconfig::lint {

void CheckNotChecked(Context& context) {
  context.ReportLoadFaults(bazel::LoadFault::Kind::kUnreadable, Severity::kWarning);
  context.ReportLoadFaults(bazel::LoadFault::Kind::kLimit, Severity::kWarning);
  for (const bazel::Gap& gap : context.workspace.gaps())
    context.Report(Severity::kWarning, gap.at, gap.message, "").shares_place = true;
  for (const std::string& path : context.workspace.tree().loops()) {
    context
        .Report(Severity::kWarning, {},
                "this link leads to a folder above itself, and was not followed",
                "remove it, or name it in .bazelignore")
        .diagnostic.place.file = path;
  }
}

}  // namespace tfconfig::lint
