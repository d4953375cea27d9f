#include "service/workspace/local_files.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "emitters/local_files.h"
#include "engine/base/generated_text.h"
#include "engine/base/quoting.h"
#include "engine/builds/stamped_catalogue.h"
#include "engine/solver/in_one_build.h"
#include "service/workspace/git_ignore.h"
#include "service/workspace/local_bazelrc.h"
#include "service/workspace/outputs.h"

namespace tfconfig {

bool UsesGeneratedTargets(const Project& project) {
  const Output* build = project.catalogue.FindOutput(OutputKind::kBuild);
  Diagnostics ignored;  // A fault in an output is for `check` and `generate` to report.
  return build != nullptr &&
         std::ranges::any_of(ReadOutputFiles(project, ignored), [&](const OutputFile& file) {
           return file.path == build->path && file.WasGenerated();
         });
}

std::vector<Revision> ReviseLocalFiles(const Project& project, const Requests& requests,
                                       const Configuration& solution, const SettingValues& values,
                                       Diagnostics& diagnostics) {
  const Catalogue& catalogue = project.catalogue;
  const Workspace& workspace = project.workspace;
  std::vector<Revision> revisions;
  const auto add = [&](string_view path, const std::string& text) {
    std::optional<std::string> before = workspace.Read(path, diagnostics);
    std::string after = WithLineEndsOf(before.value_or(""), text);
    revisions.push_back({std::string(path), std::move(before), std::move(after)});
  };
  if (HasLocalBazelrc(catalogue)) {
    add(catalogue.local_bazelrc,
        PlanLocalBazelrc(project, requests, solution, values, diagnostics).text);
  }
  if (catalogue.FindOutput(OutputKind::kCmake) != nullptr) {
    add(kLocalCmakeFile,
        EmitLocalCmake(SolvedForBuild(catalogue, requests, solution, BuildSystem::kCmake), values));
  }
  return revisions;
}

bool HasLocalBazelrc(const Catalogue& catalogue) {
  return catalogue.FindOutput(OutputKind::kBazelrc) != nullptr ||
         catalogue.FindOutput(OutputKind::kBuild) != nullptr;
}

bool HasLocalFiles(const Project& project) {
  return project.workspace.HasFile(project.catalogue.local_bazelrc) ||
         project.workspace.HasFile(kLocalCmakeFile);
}

std::optional<std::string> OtherOwnerOfLocalFiles(const Project& project,
                                                  const SavedRequests& saved) {
  if (!saved.exists()) return std::nullopt;
  const auto fit = [&](const Catalogue& catalogue) {
    return std::ssize(saved.For(catalogue)) +
           std::ranges::count_if(saved.settings().children, [&](const YamlNode& entry) {
             return catalogue.settings.Find(entry.key).has_value();
           });
  };
  const Workspace& workspace = project.workspace;
  for (const StampedCatalogue& other : CataloguesInUse(workspace.host(), workspace.root())) {
    if (!other.exists || other.path == project.catalogue_name) continue;
    Diagnostics ignored;
    const std::optional<Catalogue> catalogue =
        LoadCatalogue({&workspace.host(), workspace.root(), other.path}, ignored);
    if (catalogue && fit(*catalogue) > fit(project.catalogue)) return other.path;
  }
  return std::nullopt;
}

bool IsForeign(const Revision& local_file) {
  return !local_file.before.value_or("").empty() && !IsGenerated(*local_file.before);
}

void NoteWhatWasSaved(const Project& project, const std::vector<Revision>& written,
                      const std::string& platform, Diagnostics& diagnostics) {
  if (!platform.empty()) {
    diagnostics.Note("saved-platform", {},
                     absl::StrCat("saved ", platform, " as the platform for later commands"),
                     "`tfconfig reset platform` goes back to the host");
  }
  WarnIfGitWouldCommit(project.workspace, written, diagnostics);
  if (const std::string& rc = project.catalogue.local_bazelrc;
      Contains(written, rc, &Revision::path))
    NoteIfNotImported(project.workspace, "try-import", rc, diagnostics);
}

void NoteIfNotImported(const Workspace& workspace, string_view directive, const std::string& path,
                       Diagnostics& diagnostics) {
  if (!workspace.IsBazelProject()) return;
  const WorkspaceRc rc(workspace.host(), workspace.root(), {});
  if (rc.Includes(path)) return;
  rc.ReportMisreadFiles(Severity::kWarning, diagnostics);
  diagnostics.Note("not-imported", {}, absl::StrCat("Bazel does not read ", path, " yet"),
                   absl::StrCat("add this line to .bazelrc: ", directive, " ",
                                RcArgument("%workspace%/" + path)));
}

}  // namespace tfconfig
