// What lint had to leave: a file that it cannot read, what passes a cap, a loop of links, or one of
// several catalogues.
#include "absl/strings/str_cat.h"
#include "engine/lint/context.h"
#include "engine/lint/stamped_catalogues.h"

namespace tfconfig::lint {
namespace {

void CheckNotChecked(Context& context) {
  context.ReportLoadFaults(bazel::LoadFault::Kind::kUnreadable, Severity::kWarning);
  context.ReportLoadFaults(bazel::LoadFault::Kind::kCap, Severity::kWarning);
  for (const auto& [path, cause] : context.loaded.tree().unreadable()) {
    if (context.set_up.IsIgnored(path)) continue;
    context.Report(Severity::kWarning, Place(path.empty() ? "." : path),
                   "this folder cannot be read: " + cause,
                   "make it readable, or name it in .bazelignore");
  }
  if (const std::vector<std::string> stamped = FindStampedCatalogues(context); stamped.size() > 1) {
    for (const std::string& path : stamped) {
      context.Report(Severity::kWarning, Place(path),
                     "this is one of several catalogues, and lint takes one at a time",
                     absl::StrCat("run it with --catalogue=", path));
    }
  }
  if (context.loaded.files().empty()) return;  // Only Bazel goes into every folder.
  for (const std::string& path : context.loaded.tree().loops()) {
    context.Report(Severity::kWarning, Place(path),
                   "this link leads to a folder above itself, and was not followed",
                   "remove it, or name it in .bazelignore");
  }
}

}  // namespace

extern const LintRule kNotChecked{
    "not-checked",
    "Something could not be read, or passes a cap",
    "Make the file or folder readable, or simplify what passes the cap.",
    CheckNotChecked,
    true,
    Role::kLeftOut};

}  // namespace tfconfig::lint
