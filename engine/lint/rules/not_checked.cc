// What lint had to leave: a file that it cannot read, what passes a cap, a loop of links, or a
// catalogue other than the one that it has.
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "engine/base/quoting.h"
#include "engine/builds/stamped_catalogue.h"
#include "engine/checkout/checkout.h"
#include "engine/lint/context.h"

namespace tfconfig::lint {
namespace {

// Of the files that the builds read, those in which each catalogue leaves its stamp.
std::vector<const SourceFile*> FilesToAsk(Context& context) {
  std::vector<const SourceFile*> files;
  for (const bazel::LoadedFile* file : context.loaded.files()) {
    const SourceFile* source = file->source.get();
    if (absl::EndsWith(source->name(), kRuntimeFile) && !context.IsFetched({source, 0, 0}))
      files.push_back(source);
  }
  for (const auto& build : context.cmake().all) {
    for (const auto& [path, file] : build->project.files) files.push_back(file);
  }
  return files;
}

void ReportOtherCatalogues(Context& context) {
  const LintInput& input = context.input;
  std::set<std::string> reported;
  for (const SourceFile* file : FilesToAsk(context)) {
    if (HasStamp(file->text(), input.catalogue_name, file->name())) continue;
    const std::optional<StampedCatalogue> other = CatalogueOf(context.host, input.workspace, *file);
    if (!other || !reported.insert(other->path).second) continue;
    const bool is_needed = input.catalogue == nullptr && other->workspace.empty();
    if (other->exists) {
      context.Report(is_needed ? Severity::kWarning : Severity::kNote, Place(other->path),
                     "the builds also follow this catalogue, and lint takes one at a time",
                     absl::StrCat("run it with --catalogue=", ShellWord(other->path)));
    } else if (is_needed && !MayBeBuiltIn(context.host, input.workspace, other->path)) {
      context.Report(Severity::kWarning, Place(file->name()),
                     absl::StrCat("this was generated from ", other->path, ", which is missing"),
                     "restore it, or name its new place with --catalogue");
    }
  }
}

void CheckNotChecked(Context& context) {
  context.ReportLoadFaults(bazel::LoadFault::Kind::kUnreadable, Severity::kWarning);
  context.ReportLoadFaults(bazel::LoadFault::Kind::kCap, Severity::kWarning);
  for (const auto& [path, cause] : context.loaded.tree().unreadable()) {
    if (context.set_up.IsIgnored(path)) continue;
    context.Report(Severity::kWarning, Place(path.empty() ? "." : path),
                   "this folder cannot be read: " + cause,
                   "make it readable, or name it in .bazelignore");
  }
  ReportOtherCatalogues(context);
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
