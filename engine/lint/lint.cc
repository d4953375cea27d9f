#include "engine/lint/lint.h"

#include <thread>

#include "absl/strings/str_cat.h"
#include "engine/base/path.h"
#include "engine/lint/context.h"
#include "engine/lint/suppression.h"

namespace tfconfig::lint {
namespace {

using bazel::Key;

// By path and offset, as a file that two repositories share is read once for each.
using SelectSite = std::pair<string_view, uint32_t>;
using Obstacles = absl::flat_hash_map<SelectSite, std::string>;

SelectSite SiteAt(const Span& at) { return {at.file->name(), at.begin}; }

// Why a select is not resolved. Empty if it is, or if it is plainly broken.
std::string Obstacle(const bazel::Select& select, Context& context) {
  bool is_broken = false;
  for (const bazel::Branch& branch : select.branches) {
    if (branch.key == bazel::kDefaultCondition) continue;
    const Key& key = context.conditions.Resolve(branch.key);
    is_broken = is_broken || key.state != Key::State::kKnown;
    if (key.state != Key::State::kUnknown || key.is_broken_inside) continue;
    if (branch.key.empty() || bazel::SplitLabel(branch.key).package == bazel::kNoPackage) {
      return "a key is computed from something unknown";
    }
    const bazel::PackageSet::Lookup found = context.loaded.Find(branch.key);
    if (found.target == nullptr && found.package != nullptr &&
        context.loaded.repositories().IsFetched(found.build_file))
      return absl::StrCat(branch.key,
                          " was not found in the copy that Bazel has fetched, which may be old");
    return absl::StrCat("it is not known when ", branch.key, " matches");
  }
  return is_broken ? "" : "its keys combine in too many ways";
}

// Fills context.selects. Returns, for each site that was reached, why it is not resolved.
Obstacles ResolveSelects(Context& context) {
  absl::flat_hash_set<SelectSite> owned;
  for (const bazel::Package* package : context.loaded.packages()) {
    for (const bazel::SelectUse& use : package->selects) {
      if (!use.owner.target.empty()) owned.insert(SiteAt(use.select.site));
    }
  }
  Obstacles obstacles;
  for (const bazel::Package* package : context.loaded.packages()) {
    for (const bazel::SelectUse& use : package->selects) {
      if (use.owner.target.empty() && owned.contains(SiteAt(use.select.site))) continue;
      if (context.IsFetched(use.select.site)) continue;  // It is not this project's to mend.
      std::string& obstacle = obstacles[SiteAt(use.select.site)];
      if (const bazel::Matching* matching = context.conditions.Match(use.select)) {
        context.selects.push_back({*package, use.select, use.owner, *matching});
        continue;
      }
      if (obstacle.empty()) obstacle = Obstacle(use.select, context);
      if (const bazel::KnownPart* part = context.conditions.MatchKnownKeys(use.select))
        context.partial_selects.push_back({*package, part->select, use.owner, part->matching});
    }
  }
  return obstacles;
}

// Reports what was skipped, if that is asked for.
void Summarise(Context& context, const Obstacles& obstacles, LintSummary& summary) {
  const bazel::PackageSet& loaded = context.loaded;
  std::vector<const bazel::LoadedFile*> files = loaded.files();
  const auto is_same = [](const bazel::LoadedFile* a, const bazel::LoadedFile* b) {
    return a->source->name() == b->source->name();
  };
  files.erase(std::unique(files.begin(), files.end(), is_same), files.end());
  summary.files = static_cast<int>(files.size());
  for (const auto& build : context.cmake().all)
    summary.cmake_files += static_cast<int>(build->project.scripts.size());
  static constexpr LintRule kUnresolvedSelect{"unresolved-select"};
  static constexpr LintRule kFailedStatement{"failed-statement"};
  context.StartRule(kUnresolvedSelect);
  for (const bazel::LoadedFile* file : files) {
    if (BaseName(file->source->name()) == kRuntimeFile && IsGenerated(file->source->text()))
      continue;
    for (const Span& site : file->sites) {
      ++summary.sites;
      const auto obstacle = obstacles.find(SiteAt(site));
      if (obstacle != obstacles.end() && obstacle->second.empty()) {
        ++summary.resolved_sites;
      } else if (context.input.lists_skipped) {
        context.Report(
            Severity::kNote, site,
            obstacle == obstacles.end() ? "this select could not be evaluated" : obstacle->second,
            "");
      }
    }
    summary.failed_statements += static_cast<int>(std::ranges::count(
        file->faults, bazel::LoadFault::Kind::kStatementFailed, &bazel::LoadFault::kind));
  }
  context.StartRule(kFailedStatement);
  if (context.input.lists_skipped)
    context.ReportLoadFaults(bazel::LoadFault::Kind::kStatementFailed, Severity::kNote);
  summary.absent_repositories = loaded.AbsentRepositories();
  summary.fetched_repositories = loaded.FetchedRepositories();
  for (const bazel::BuildPlatform& platform : context.builds.platforms()) {
    if (platform.is_offered() && context.input.lists_skipped)
      AddOnce(summary.offered_platforms, platform.name);
  }
  summary.other_workspaces = loaded.other_workspaces();
}

void KeepOnePerPlace(std::vector<Finding>& findings) {
  const auto place = [](const Finding& finding) {
    const Diagnostic& d = finding.diagnostic;
    return std::tie(d.place.file, d.place.line, d.place.column, d.rule);
  };
  std::ranges::stable_sort(findings, {}, [&](const Finding& finding) {
    return std::tuple_cat(place(finding), std::tie(finding.diagnostic.severity));
  });
  const auto repeats = [&](const Finding& a, const Finding& b) {
    return place(a) == place(b) && (!a.shares_place || a.subject == b.subject);
  };
  findings.erase(std::unique(findings.begin(), findings.end(), repeats), findings.end());
}

}  // namespace

LintResult Lint(const Host& host, const LintInput& input) {
  auto owned = std::make_unique<Context>(host, input, HeadStart(host, input));
  Context& context = *owned;
  const Obstacles obstacles = ResolveSelects(context);
  context.logic.CloseValues();
  context.broken_members = context.conditions.broken_members();
  for (const LintRule* rule : LintRules()) {
    context.StartRule(*rule);
    if (input.rules.contains(rule)) rule->check(context);
    context.RescueError();
  }
  // Any rule may have met a cap.
  for (const Remark& gap : context.loaded.gaps())
    context.ReportAs(kNotChecked, Severity::kWarning, gap);

  for (const Remark& gap : context.cmake().gaps)
    context.ReportAs(kNotChecked, Severity::kWarning, gap);

  LintResult result{std::exchange(context.findings, {})};
  KeepOnePerPlace(result.findings);
  result.summary.suppressed = ApplySuppressions(host, input.workspace, result.findings);
  Summarise(context, obstacles, result.summary);
  result.skipped = std::move(context.findings);
  // Freeing all that was loaded takes a twentieth of the run, and nobody has to wait for it.
  context.edge_suspects.wait();
  std::thread([spent = std::move(owned)] {}).detach();
  return result;
}

}  // namespace tfconfig::lint
