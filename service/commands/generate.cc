#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "emitters/emitters.h"
#include "engine/base/encoding.h"
#include "engine/base/path.h"
#include "engine/builds/stamped_catalogue.h"
#include "engine/solver/solve.h"
#include "service/answers/implied_requests.h"
#include "service/answers/profiles.h"
#include "service/answers/settings.h"
#include "service/api/outcome.h"
#include "service/commands/operations.h"
#include "service/workspace/generated_files.h"
#include "service/workspace/git_ignore.h"
#include "service/workspace/local_files.h"
#include "service/workspace/outputs.h"
#include "service/workspace/tree_state.h"
#include "service/workspace/unified_diff.h"

namespace tfconfig {
namespace {

std::string MarkerAdvice(const OutputFile& file) {
  if (const std::optional<std::string> fault = EncodingFault(file.source->text())) {
    return absl::StrCat(*fault, ", and no marker is seen: ", kEncodingAdvice);
  }
  if (file.outputs[0]->emitter->kind == OutputKind::kPresets) {
    return "send 'presets' to another file, such as tfconfig/presets.json, and list that under "
           "\"include\" in this one";
  }
  return AdviceOnMarkers(*file.outputs[0]->emitter);
}

Outcome Compare(const std::vector<OutputFile>& files, const std::vector<Revision>& revisions,
                api::Report& report, Diagnostics& diagnostics) {
  for (size_t i = 0; i < files.size(); ++i) {
    const Revision& revision = revisions[i];
    api::File& file = *report.add_files();
    file.set_path(revision.path);
    if (revision.before == revision.after) continue;
    file.set_state(revision.before ? api::File::stale : api::File::missing);
    if (files[i].form == OutputFile::Form::kForeign) {
      ReportForeignFile(revision.path, *revision.before, MarkerAdvice(files[i]), diagnostics);
    } else {
      if (revision.before) file.set_diff(UnifiedDiff(revision));
      ReportStale(revision, diagnostics);
    }
  }
  return diagnostics.error_count() > 0 ? Outcome::kNo : Outcome::kFine;
}

// The project was opened before this run, which may have ended its following its own files.
Requests RequestsNow(const Project& project, const SavedRequests& saved,
                     const api::Context& context, Platform platform) {
  Question question{project, saved, context, saved.For(project.catalogue), platform};
  AddImpliedRequests(question);
  if (!FollowsOwnFiles(project)) {
    std::erase_if(question.requests,
                  [](const Request& r) { return r.origin == Request::Origin::kTree; });
  }
  return question.requests;
}

// The user's own files name features and configs of the old catalogue, so they are solved again.
// A fault in the saved requests is the user's alone: it is added to `faults`, and only warned of.
bool RefreshLocalFiles(const Project& project, const std::optional<SavedRequests>& saved,
                       const api::Context& context, Diagnostics& faults, api::Report& report,
                       Diagnostics& diagnostics) {
  const bool has_requests = !saved || saved->exists();
  if (!has_requests && !HasLocalFiles(project)) return true;
  if (saved && OtherOwnerOfLocalFiles(project, *saved)) return true;
  if (saved) saved->WarnOfUnknown(project.catalogue, {}, diagnostics);
  if (saved) WarnOfUnknownSettings(project.catalogue.settings, *saved, diagnostics);
  const auto platform = saved ? project.DefaultPlatform(*saved, faults) : std::nullopt;
  const Requests requests =
      platform ? RequestsNow(project, *saved, context, *platform) : Requests();
  if (const auto solution =
          platform ? Solve(project.catalogue, *platform, requests) : std::nullopt) {
    std::vector<Revision> revisions = ReviseLocalFiles(
        project, requests, *solution, RecallSettings(project, *saved, *solution, faults), faults);
    std::erase_if(revisions, [&](const Revision& file) {
      return IsForeign(file) || (!has_requests && !file.before);
    });
    if (faults.error_count() == 0) return project.workspace.Write(revisions, report, diagnostics);
  }
  const std::vector<Diagnostic> causes = faults.Sorted();
  const auto cause = std::ranges::find(causes, Severity::kError, &Diagnostic::severity);
  diagnostics.Warning(
      "stale-local-file", {},
      absl::StrCat("your own switches were not written again: ",
                   cause == causes.end() ? "the saved requests no longer hold" : cause->message),
      "`tfconfig check` says more");
  return true;
}

// Saved requests of a newer format show that a newer tfconfig is in use here.
void PassOnOtherFormat(const Diagnostics& faults, Diagnostics& diagnostics) {
  for (Diagnostic& fault : faults.Sorted()) {
    if (fault.role == Role::kOtherFormat) diagnostics.Add(std::move(fault));
  }
}

void NoteHowToOptIn(const Project& project, const std::vector<Revision>& revisions,
                    Diagnostics& diagnostics) {
  if (const Output* rc = project.catalogue.FindOutput(OutputKind::kBazelrc)) {
    NoteIfNotImported(project.workspace, "import", rc->path, diagnostics);
  }
  const Output* cmake = project.catalogue.FindOutput(OutputKind::kCmake);
  if (cmake == nullptr || std::ranges::find(revisions, cmake->path, &Revision::path)->before)
    return;
  Diagnostics ignored;
  const std::optional<std::string> top = project.workspace.Read("CMakeLists.txt", ignored);
  if (top && !absl::StrContains(*top, BaseName(cmake->path))) {
    diagnostics.Note("new-module", {},
                     absl::StrCat("CMake reads ", cmake->path, " once it is included"),
                     "include() it in CMakeLists.txt, after project()");
  }
}

void WarnOfWhatBazelLacks(const Project& project, Diagnostics& diagnostics) {
  const Output* build = project.catalogue.FindOutput(OutputKind::kBuild);
  if (build == nullptr) return;
  if (project.TargetBazel().major_number < 5 && project.workspace.IsBazelProject()) {
    diagnostics.Warning("old-bazel", {}, "the generated targets need Bazel 5 or later",
                        "with an older one, write 'outputs: {build: false, bzl: false}'");
  }
  for (const auto& [name, version] : MissingModules(project)) {
    diagnostics.Note(
        "missing-dependency", {},
        absl::StrCat(build->path, " uses @", name, ", which MODULE.bazel does not name"),
        absl::StrCat("add this line to it: bazel_dep(name = \"", name, "\", version = \"", version,
                     "\")"));
  }
}

// A region lies in a file of the user's, who must remove its markers too.
bool RemoveLeftovers(const Workspace& workspace, const std::vector<GeneratedPiece>& leftovers,
                     api::Report& report, Diagnostics& diagnostics) {
  for (const GeneratedPiece& piece : leftovers) {
    if (piece.region) {
      ReportLeftover(piece, diagnostics);
    } else if (!workspace.Delete(piece.place.file, report, diagnostics)) {
      return false;
    }
  }
  return true;
}

void WarnIfStillIncluded(const Workspace& workspace, const std::vector<GeneratedPiece>& leftovers,
                         Diagnostics& diagnostics) {
  if (leftovers.empty()) return;
  const std::set<std::string> included = FirstCmakeFiles(workspace.host(), workspace.root());
  for (const GeneratedPiece& piece : leftovers) {
    const std::string& path = piece.place.file;
    if (piece.region || !included.contains(path)) continue;
    diagnostics.Warning("old-module", {},
                        absl::StrCat("CMakeLists.txt still includes ", path, ", which was deleted"),
                        "include the module from its new place, or remove that line");
  }
}

void ReportCreated(const std::vector<Revision>& revisions, Diagnostics& diagnostics) {
  std::vector<std::string> paths;
  for (const Revision& revision : revisions) {
    if (!revision.before) paths.push_back(revision.path);
  }
  if (paths.empty()) return;
  diagnostics.Error("new-output", {}, absl::StrCat("the commit lacks ", ListInWords(paths)),
                    "add what was just created with `git add`, and commit again");
}

}  // namespace

api::Report Generate(Host& host, const api::GenerateRequest& request) {
  return RunOperation([&](api::Report& report, Diagnostics& diagnostics) {
    const std::optional<Project> project = OpenProject(
        host, request.context(), request.check() ? Access::kCompare : Access::kWrite, diagnostics);
    if (!project) return Outcome::kBadInput;
    report.set_project(project->catalogue.project);
    Diagnostics faults;
    const std::optional<SavedRequests> saved =
        request.check() ? std::nullopt : SavedRequests::Read(project->workspace, faults);
    PassOnOtherFormat(faults, diagnostics);
    const std::vector<OutputFile> files = ReadOutputFiles(*project, diagnostics);
    // A file with faulty markers only seems foreign, and --force is no cure for it.
    const bool refuses_foreign =
        !request.check() && !request.force() && diagnostics.error_count() == 0;
    std::vector<Revision> revisions;
    for (const OutputFile& file : files) {
      if (!request.force() || request.check()) ReportIfNewer(file, Severity::kError, diagnostics);
      if (!request.check())
        ReportIfOfOtherCatalogue(*project, file, Severity::kWarning, diagnostics);
      revisions.push_back(Revise(*project, file, diagnostics));
      if (file.form == OutputFile::Form::kForeign && refuses_foreign) {
        ReportForeignFile(file.path, file.source->text(), MarkerAdvice(file), diagnostics);
      }
    }
    if (diagnostics.error_count() > 0) return Outcome::kBadInput;
    if (!CheckProfilesHold(*project, request.context(), report, diagnostics)) return Outcome::kNo;
    const std::vector<GeneratedPiece> leftovers = FindLeftovers(*project);
    if (request.check()) {
      for (const GeneratedPiece& piece : leftovers) ReportLeftover(piece, diagnostics);
      return Compare(files, revisions, report, diagnostics);
    }

    if (!project->workspace.Write(revisions, report, diagnostics) ||
        !RemoveLeftovers(project->workspace, leftovers, report, diagnostics) ||
        !RefreshLocalFiles(*project, saved, request.context(), faults, report, diagnostics)) {
      return Outcome::kBadInput;
    }
    WarnIfStillIncluded(project->workspace, leftovers, diagnostics);
    NoteHowToOptIn(*project, revisions, diagnostics);
    NoteHowToUseProfiles(*project, revisions, diagnostics);
    WarnOfWhatBazelLacks(*project, diagnostics);
    WarnIfGitIgnores(project->workspace, revisions, diagnostics);
    if (request.fail_if_created()) ReportCreated(revisions, diagnostics);
    return diagnostics.error_count() > 0 ? Outcome::kNo : Outcome::kFine;
  });
}

}  // namespace tfconfig
