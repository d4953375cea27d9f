// An `import` in an rc file of one that cannot be read.
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "engine/base/path.h"
#include "engine/lint/context.h"

namespace tfconfig::lint {
namespace {

void CheckMissingImport(Context& context) {
  for (const WorkspaceRc::BadImport& import : context.rc.bad_imports()) {
    if (import.is_loop || context.set_up.MayMake(import.path.text)) continue;
    // Bazel takes a backslash for an escape, and drops it.
    const Span& at = import.path.at;
    const bool has_backslash =
        absl::StrContains(string_view(at.file->text()).substr(at.begin, at.end - at.begin), '\\');
    // A warning, as a step that is not in the workspace may write the file.
    context
        .Report(Severity::kWarning, at,
                absl::StrCat("Bazel will not start without ", import.path.text),
                has_backslash ? kSlashAdvice : "use try-import for a file that may be absent")
        .causes = {import.path.text};
  }
}

}  // namespace

extern const LintRule kMissingImport{"missing-import", "An rc file imports one that is not there",
                                     "Restore the file, or use try-import if it may be absent.",
                                     CheckMissingImport};

}  // namespace tfconfig::lint
