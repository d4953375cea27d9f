#include "service/commands/saving.h"

#include <vector>

#include "service/answers/refusal.h"
#include "service/workspace/local_files.h"
#include "service/workspace/own_path.h"

namespace tfconfig {

std::optional<Configuration> SolveOrRefuse(const Question& question, api::Report& report,
                                           Diagnostics& diagnostics,
                                           const std::function<void(Configuration&)>& settle) {
  WarnIfUnsupported(question, diagnostics);
  Configuration solution = SolveOrEvaluate(question);
  if (solution.errors.empty() && settle) settle(solution);
  Survey survey(question.project.catalogue);
  DescribeFeatures(question, solution, survey, report);
  if (solution.errors.empty()) return solution;
  Refuse(question, report, diagnostics);
  return std::nullopt;
}

bool Save(const Question& question, const Configuration& solution, const Values& values,
          Saving saving, api::Report& report, Diagnostics& diagnostics) {
  const Project& project = question.project;
  std::vector<Revision> local = ReviseLocalFiles(project, solution, values, diagnostics);
  for (const Revision& file : local) {
    // A link there could lead to any file of the user's.
    const bool is_taken_over = saving.takes_over_bazelrc && file.path == kLocalBazelrcFile &&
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
