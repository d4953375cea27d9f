#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "engine/base/caps.h"
#include "engine/base/path.h"
#include "service/api/outcome.h"
#include "service/commands/lint/baseline.h"
#include "service/commands/lint/fixes.h"
#include "service/commands/lint/input.h"
#include "service/commands/operations.h"
#include "service/workspace/typed_paths.h"

namespace tfconfig {
namespace {

bool Involves(const lint::Finding& finding, const std::string& path) {
  const auto is_within = [&](const std::string& file) {
    return path.empty() || file == path || absl::StartsWith(file, absl::StrCat(path, "/"));
  };
  return is_within(finding.diagnostic.place.file) ||
         std::ranges::any_of(finding.causes, is_within) ||
         std::ranges::any_of(finding.diagnostic.related,
                             [&](const Remark& related) { return is_within(related.place.file); });
}

// Relative to the workspace. A file that is gone may be named if a finding comes from that.
std::vector<std::string> ChosenPaths(const Workspace& workspace, const api::LintRequest& request,
                                     const std::vector<lint::Finding>& findings,
                                     Diagnostics& diagnostics) {
  std::vector<std::string> paths;
  for (const std::string& typed : request.files()) {
    const std::string& path = paths.emplace_back(PathInWorkspace(workspace, typed));
    const std::string absolute = JoinPath(workspace.root(), path);
    if (!IsWithin(absolute, workspace.root())) {
      UsageError(diagnostics, absl::StrCat(typed, " is outside the workspace ", workspace.root()),
                 "name its workspace with --workspace");
    } else if (workspace.host().KindOf(absolute) == FileKind::kMissing &&
               std::ranges::none_of(findings,
                                    [&](const lint::Finding& f) { return Involves(f, path); })) {
      UsageError(diagnostics, absl::StrCat("there is no file ", typed), "");
    }
  }
  return paths;
}

void KeepInvolving(const std::vector<std::string>& paths, std::vector<lint::Finding>& findings) {
  std::erase_if(findings, [&](const lint::Finding& finding) {
    const auto is_involved = [&](const std::string& path) { return Involves(finding, path); };
    return !paths.empty() && std::ranges::none_of(paths, is_involved);
  });
}

// False after an error.
bool UseBaseline(const Workspace& workspace, const api::LintRequest& request,
                 std::vector<lint::Finding>& findings, api::Report& report,
                 Diagnostics& diagnostics) {
  const bool is_named = !request.baseline().empty();
  const std::string path =
      is_named ? PathInWorkspace(workspace, request.baseline()) : std::string(kBaselineFile);
  std::optional<std::string> text = workspace.Read(path, diagnostics);
  if (!text && is_named && !request.update_baseline()) {
    UsageError(diagnostics, absl::StrCat("there is no baseline ", request.baseline()),
               "--update-baseline writes it");
  }
  if (diagnostics.error_count() > 0) return false;
  // Also before an update, which must not replace some other file.
  std::optional<api::Baseline> baseline =
      text && !text->empty() ? ParseBaseline(path, *text, diagnostics) : api::Baseline();
  if (!baseline) return false;
  api::LintSummary& summary = *report.mutable_lint();
  if (request.update_baseline()) {
    const Revision revision{path, text, WithLineEndsOf(text.value_or(""), BaselineText(findings))};
    if (!workspace.Write({revision}, report, diagnostics)) return false;
    summary.set_baselined(static_cast<int>(findings.size()));
    findings.clear();
  } else {
    summary.set_baselined(ApplyBaseline(*baseline, findings));
    summary.set_unused_baseline_entries(baseline->findings_size() - summary.baselined());
  }
  return true;
}

// Cures what would be reported, and leaves in `result` what lint finds then. One cure may bring
// another fault to light. False after an error.
bool Fix(const Workspace& workspace, api::LintRequest request, const lint::LintInput& input,
         lint::LintResult& result, api::Report& report, Diagnostics& diagnostics) {
  constexpr int kMostRounds = 10;
  if (request.update_baseline()) request.clear_baseline();
  request.clear_update_baseline();
  std::set<std::string> listed;
  for (int round = 0; round < kMostRounds; ++round) {
    std::vector<lint::Finding> findings = result.findings;
    api::Report of_round;
    const std::vector<std::string> paths = ChosenPaths(workspace, request, findings, diagnostics);
    if (!UseBaseline(workspace, request, findings, of_round, diagnostics)) return false;
    KeepInvolving(paths, findings);
    const Fixes fixes = PlanFixes(workspace, findings, diagnostics);
    if (fixes.revisions.empty()) break;
    if (!workspace.Write(fixes.revisions, of_round, diagnostics)) return false;
    for (const api::File& file : of_round.files()) {
      if (listed.insert(file.path()).second) *report.add_files() = file;
    }
    report.mutable_lint()->set_fixed(report.lint().fixed() + fixes.findings);
    result = lint::Lint(workspace.host(), input);
  }
  return diagnostics.error_count() == 0;
}

// Code hosts want paths from the top of the repository.
std::string FolderInRepository(const Workspace& workspace) {
  for (std::string folder = workspace.root(); folder != ParentPath(folder);
       folder = ParentPath(folder)) {
    if (workspace.host().KindOf(JoinPath(folder, ".git")) != FileKind::kMissing) {
      return JoinPath("", RelativePath(workspace.root(), folder));
    }
  }
  return "";
}

void Summarise(const lint::LintSummary& from, api::LintSummary& to) {
  to.set_files(from.files);
  to.set_cmake_files(from.cmake_files);
  to.set_selects(from.sites);
  to.set_resolved_selects(from.resolved_sites);
  to.set_failed_statements(from.failed_statements);
  to.set_suppressed(from.suppressed);
  for (const std::string& name : from.absent_repositories)
    to.add_absent_repositories(Printable(name));
  for (const std::string& name : from.fetched_repositories)
    to.add_fetched_repositories(Printable(name));
  for (const std::string& name : from.offered_platforms) to.add_offered_platforms(Printable(name));
  for (const std::string& name : from.other_workspaces) to.add_other_workspaces(Printable(name));
}

// Keeps what says that something was left out, and then the most severe.
void KeepReadable(std::vector<lint::Finding>& findings) {
  if (findings.size() <= caps::kShownFindings) return;
  std::ranges::stable_sort(findings, {}, [](const lint::Finding& finding) {
    return std::pair(finding.diagnostic.role != Role::kLeftOut, finding.diagnostic.severity);
  });
  lint::Finding rest{
      {findings[caps::kShownFindings].diagnostic.severity, "not-checked",
       findings[caps::kShownFindings].diagnostic.place,
       absl::StrCat("only ", caps::kShownFindings, " of ", findings.size(), " findings are shown"),
       "name a file or a folder to see its own; --update-baseline records them all"}};
  rest.diagnostic.role = Role::kLeftOut;
  findings.resize(caps::kShownFindings);
  findings.push_back(std::move(rest));
}

Outcome RunLint(Host& host, const api::LintRequest& request, api::Report& report,
                Diagnostics& diagnostics) {
  api::Context context = request.context();
  if (context.workspace().empty() && request.cmake().empty())
    context.set_workspace(UnmarkedCmakeRoot(host, context.catalogue()));
  const std::optional<Workspace> workspace = OpenWorkspace(
      host, context, request.update_baseline() || request.fix() ? Access::kWrite : Access::kRead,
      diagnostics);
  if (!workspace) return Outcome::kBadInput;
  const std::optional<Project> project = OpenLintProject(*workspace, context, diagnostics);
  api::LintSummary& summary = *report.mutable_lint();
  const lint::LintInput input =
      MakeLintInput(*workspace, project ? &*project : nullptr, request, summary, diagnostics);
  if (diagnostics.error_count() > 0) return Outcome::kBadInput;

  lint::LintResult result = lint::Lint(host, input);
  if (request.fix() && !Fix(*workspace, request, input, result, report, diagnostics))
    return Outcome::kBadInput;
  Summarise(result.summary, summary);
  summary.set_folder(Printable(FolderInRepository(*workspace)));
  const std::vector<std::string> paths =
      ChosenPaths(*workspace, request, result.findings, diagnostics);
  if (!UseBaseline(*workspace, request, result.findings, report, diagnostics))
    return Outcome::kBadInput;
  std::ranges::move(result.skipped, std::back_inserter(result.findings));
  KeepInvolving(paths, result.findings);
  const bool fails = std::ranges::any_of(result.findings, [&](const lint::Finding& finding) {
    return finding.diagnostic.severity <=
           (request.strict() ? Severity::kWarning : Severity::kError);
  });
  KeepReadable(result.findings);
  for (lint::Finding& finding : result.findings) diagnostics.Add(std::move(finding.diagnostic));
  return fails ? Outcome::kNo : Outcome::kFine;
}

}  // namespace

api::Report Lint(Host& host, const api::LintRequest& request) {
  return RunOperation([&](api::Report& report, Diagnostics& diagnostics) {
    return RunLint(host, request, report, diagnostics);
  });
}

}  // namespace tfconfig
