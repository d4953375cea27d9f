#include "service/commands/lint/input.h"

#include "absl/strings/str_cat.h"
#include "engine/base/path.h"
#include "engine/base/suggestions.h"
#include "engine/catalogue/load/load.h"
#include "service/api/outcome.h"
#include "service/workspace/outputs.h"
#include "service/workspace/own_catalogue.h"
#include "service/workspace/typed_paths.h"

namespace tfconfig {
namespace {

std::optional<BazelVersion> ChooseVersion(const Workspace& workspace, const Project* project,
                                          const std::string& given, api::LintSummary& summary,
                                          Diagnostics& diagnostics) {
  const std::optional<BazelVersion> typed = ParseBazelVersion(given);
  if (!given.empty() && !typed) {
    UsageError(diagnostics, absl::StrCat("'", given, "' is no version of Bazel"),
               "write it as 7 or 6.1.2");
  }
  const std::pair<std::optional<BazelVersion>, const char*> sources[] = {
      {typed, "--bazel-version"},
      {project != nullptr ? project->catalogue.bazel_version : std::nullopt, "the catalogue"},
      {ReadBazelVersion(workspace.host(), workspace.root()), ".bazelversion"}};
  std::optional<BazelVersion> stated;
  summary.set_bazel_version_source("the newest known");
  for (const auto& [found, source] : sources) {
    if (!found) continue;
    stated = found;
    summary.set_bazel_version_source(source);
    break;
  }
  const BazelVersion version = stated.value_or(kNewestBazel);
  summary.set_bazel_version(absl::StrCat(version.major_number, ".", version.minor_number));
  return stated;
}

std::vector<Platform> ChoosePlatforms(const Project* project, const api::LintRequest& request,
                                      Diagnostics& diagnostics) {
  const PlatformTable& table =
      project != nullptr ? project->catalogue.platforms : BuiltInPlatforms();
  std::vector<Platform> platforms;
  for (const std::string& name : request.platforms()) {
    if (IsAllPlatforms(name)) {
      Append(platforms, Mapped(table.rows, &PlatformRow::platform));
    } else if (const auto platform = FindPlatform(table, {}, name, {}, diagnostics)) {
      platforms.push_back(*platform);
    }
  }
  return platforms;
}

std::set<const lint::LintRule*> ChooseRules(const api::LintRequest& request,
                                            Diagnostics& diagnostics) {
  const std::span<const lint::LintRule* const> all = lint::LintRules();
  std::set<const lint::LintRule*> chosen;
  std::ranges::copy_if(all, std::inserter(chosen, chosen.end()), &lint::LintRule::is_on_by_default);
  for (const bool enable : {true, false}) {
    for (const std::string& name : enable ? request.enable() : request.disable()) {
      const auto rule = std::ranges::find(all, name, &lint::LintRule::name);
      if (rule == all.end()) {
        UsageError(diagnostics, absl::StrCat("unknown rule '", name, "'"),
                   DidYouMean(name, NamesIn(all), "`tfconfig help lint` lists the rules"));
      } else if (enable) {
        chosen.insert(*rule);
      } else {
        chosen.erase(*rule);
      }
    }
  }
  return chosen;
}

std::vector<Diagnostic> FindStaleOutputs(const Project& project, Diagnostics& diagnostics) {
  Diagnostics stale;
  const std::vector<OutputFile> files = ReadOutputFiles(project, diagnostics);
  const bool is_in_use = std::ranges::any_of(files, &OutputFile::WasGenerated);
  for (const OutputFile& file : files) {
    if (!is_in_use || file.form == OutputFile::Form::kForeign) continue;
    if (ReportIfNewer(file, Severity::kWarning, diagnostics)) continue;
    const Revision revision = Revise(project, file, diagnostics);
    if (revision.before != revision.after) ReportStale(revision, stale);
  }
  return stale.Sorted();
}

// Below the top of Bazel's workspace, every label would seem to lead nowhere.
bool MayLoadPackages(const Project& project, Diagnostics& diagnostics) {
  const std::optional<std::string> top = project.workspace.BazelTopAbove();
  if (!top) return true;
  if (!RefuseBelowBazelTop(project, diagnostics)) {
    diagnostics
        .Note("inner-folder", {},
              absl::StrCat("Bazel's files are not checked here, since its workspace starts in ",
                           RelativePath(*top, project.workspace.root())),
              "run `tfconfig lint` there too")
        .role = Role::kLeftOut;
  }
  return false;
}

}  // namespace

std::optional<Project> OpenLintProject(const Workspace& workspace, const api::Context& context,
                                       Diagnostics& diagnostics) {
  if (context.catalogue().empty() && !workspace.HasFile("tfconfig.yml")) {
    // With several, or one that is missing, the rule not-checked says so.
    const std::vector<StampedCatalogue> own = OwnCatalogues(workspace);
    if (own.empty() ? !FitsBuiltIn(workspace.host(), workspace.root())
                    : own.size() > 1 || !own[0].exists)
      return std::nullopt;
  }
  return OpenProject(workspace.host(), context, Access::kRead, diagnostics);
}

lint::LintInput MakeLintInput(const Workspace& workspace, const Project* project,
                              const api::LintRequest& request, api::LintSummary& summary,
                              Diagnostics& diagnostics) {
  lint::LintInput input{workspace.root()};
  const std::optional<BazelVersion> stated =
      ChooseVersion(workspace, project, request.bazel_version(), summary, diagnostics);
  input.bazel_version = stated.value_or(kNewestBazel);
  input.is_version_stated = stated.has_value();
  input.platforms = ChoosePlatforms(project, request, diagnostics);
  input.lists_skipped = request.show_skipped();
  input.rules = ChooseRules(request, diagnostics);
  input.repositories = FindRepositories(workspace, request.repositories(), diagnostics);
  input.cmake_folder = FindCmakeFolder(workspace, request.cmake(), diagnostics);
  if (project != nullptr && !project->is_built_in())
    input.loads_packages = MayLoadPackages(*project, diagnostics);
  if (project != nullptr) {
    input.catalogue = &project->catalogue;
    input.catalogue_name = project->catalogue_name;
    input.owns_catalogue = !project->is_built_in();
    input.stale_outputs = FindStaleOutputs(*project, diagnostics);
  }
  return input;
}

}  // namespace tfconfig
