#include "service/commands/saving.h"

#include <vector>

#include "absl/strings/str_cat.h"
#include "service/workspace/local_files.h"
#include "service/workspace/own_path.h"

namespace tfconfig {

bool Save(const Question& question, const Configuration& solution, const SettingValues& values,
          Saving saving, api::Report& report, Diagnostics& diagnostics) {
  const Project& project = question.project;
  if (const std::optional<std::string> owner = OtherOwnerOfLocalFiles(project, question.saved)) {
    diagnostics.Error(
        "other-catalogue", Place(std::string(kSavedRequestsFile)),
        absl::StrCat("these requests are for ", *owner, ", and the builds would lose them"),
        "a workspace saves for one catalogue: move this file away, or give one catalogue an "
        "'include' of the other");
    return false;
  }
  std::vector<Revision> local =
      ReviseLocalFiles(project, question.requests, solution, values, diagnostics);
  for (const Revision& file : local) {
    // A link there could lead to any file of the user's.
    const bool is_taken_over = saving.takes_over_bazelrc &&
                               file.path == project.catalogue.local_bazelrc &&
                               OwnPath(project.workspace, file.path) == file.path;
    if (IsForeign(file) && !is_taken_over && !saving.force)
      ReportForeignFile(file.path, *file.before, "move what you need out of it", diagnostics);
  }
  if (diagnostics.error_count() > 0) return false;
  // The requests go first: the other files can be made again from them.
  local.insert(local.begin(), question.saved.revision());
  saving.effects.revisions.insert(saving.effects.revisions.begin(), local.begin(), local.end());
  if (!ApplyChanges(project.workspace, saving.effects, saving.dry_run, report, diagnostics))
    return false;
  if (!saving.dry_run) NoteWhatWasSaved(project, local, saving.platform, diagnostics);
  return true;
}

}  // namespace tfconfig
