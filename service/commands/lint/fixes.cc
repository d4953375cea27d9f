#include "service/commands/lint/fixes.h"

#include <map>

namespace tfconfig {

Fixes PlanFixes(const Workspace& workspace, const std::vector<lint::Finding>& findings,
                Diagnostics& diagnostics) {
  Fixes fixes;
  std::map<std::string, std::vector<Edit>> by_file;
  for (const lint::Finding& finding : findings) {
    const std::vector<Edit>& edits = finding.diagnostic.edits;
    const auto is_free = [&](const Edit& edit) {
      return std::ranges::none_of(by_file[edit.place.file], [&](const Edit& taken) {
        return edit.begin <= taken.end && taken.begin <= edit.end;
      });
    };
    if (edits.empty() || finding.diagnostic.severity == Severity::kNote ||
        !std::ranges::all_of(edits, is_free))
      continue;
    for (const Edit& edit : edits) by_file[edit.place.file].push_back(edit);
    ++fixes.findings;
  }
  for (auto& [path, edits] : by_file) {
    std::ranges::sort(edits, {}, &Edit::begin);
    const std::optional<std::string> text = workspace.Read(path, diagnostics);
    const SourceFile file(path, text.value_or(""));
    // It may have changed since lint read it.
    const auto fits = [&](const Edit& edit) {
      return edit.end <= text->size() &&
             Place(Span(&file, edit.begin, edit.end)).source_line == edit.place.source_line;
    };
    if (text && !edits.empty() && std::ranges::all_of(edits, fits))
      fixes.revisions.push_back({path, text, Edited(*text, edits)});
  }
  return fixes;
}

}  // namespace tfconfig
