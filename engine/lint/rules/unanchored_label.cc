// A key of a select in a .bzl file that is plain text, such as "//config:linux". Bazel looks it up
// in the repository of the BUILD file that uses the select, so it breaks for other projects.
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "engine/lint/context.h"

namespace tfconfig::lint {
namespace {

// A file that anchors its other labels is one that other repositories load.
bool AnchorsLabels(const Context& context, const SourceFile& file) {
  return absl::StrContains(file.text(), "Label(\"//") ||
         std::ranges::any_of(context.loaded.aliases(), [&](const auto& alias) {
           return alias.second.empty() &&
                  absl::StrContains(file.text(), absl::StrCat("\"@", alias.first, "//"));
         });
}

void CheckUnanchoredLabel(Context& context) {
  absl::flat_hash_map<const SourceFile*, bool> anchors;
  absl::flat_hash_set<Span> seen;
  for (const bazel::Package* package : context.loaded.packages()) {
    for (const bazel::SelectUse& use : package->selects) {
      for (const bazel::Branch& branch : use.select.branches) {
        const SourceFile* file = branch.at.file;
        if (!branch.is_unanchored || !file->name().ends_with(".bzl") ||
            !context.loaded.Owns(file) || !seen.insert(branch.at).second)
          continue;
        const auto [known, is_new] = anchors.try_emplace(file);
        if (is_new) known->second = AnchorsLabels(context, *file);
        if (!known->second) continue;
        const string_view written = TextOf(branch.at);
        Finding& finding = context.Report(
            Severity::kWarning, branch.at,
            absl::StrCat("in another repository, ", branch.key, " means a package of that one"),
            absl::StrCat("write Label(", written, ")"));
        finding.subject = branch.key;
        AddCure(finding, branch.at, written, absl::StrCat("Label(", written, ")"));
      }
    }
  }
}

}  // namespace

extern const LintRule kUnanchoredLabel{
    "unanchored-label", "A key of a select in a .bzl file breaks in other repositories",
    "Put the key in Label().", CheckUnanchoredLabel, false};

}  // namespace tfconfig::lint
