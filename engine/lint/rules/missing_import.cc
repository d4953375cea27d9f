// An `import` in an rc file of one that cannot be read.
#include "absl/strings/str_cat.h"
#include "engine/lint/context.h"

namespace tfconfig::lint {
namespace {

void CheckMissingImport(Context& context) {
  for (const WorkspaceRc::BadImport& import : context.rc.bad_imports()) {
    if (import.is_loop) continue;
    // A warning, as a setup step may write the file before anyone runs Bazel.
    context
        .Report(Severity::kWarning, import.path.at,
                absl::StrCat("Bazel will not start without ", import.path.text),
                "use try-import for a file that may be absent")
        .causes = {import.path.text};
  }
}

}  // namespace

extern const LintRule kMissingImport{"missing-import", "An rc file imports one that is not there",
                                     CheckMissingImport};

}  // namespace tfconfig::lint
