#include "engine/lint/lint.h"

#include "absl/strings/str_cat.h"
#include "engine/lint/context.h"
#include "engine/lint/model.h"
#include "engine/lint/suppression.h"

namespace tfconfig::lint {
namespace {

using bazel::Key;
using bazel::Position;

// By path and offset, as a file that two repositories share is read once for each.
using Site = std::pair<string_view, uint32_t>;
using Obstacles = absl::flat_hash_map<Site, std::string>;

Site SiteAt(const Position& at) { return {at.file->name(), at.offset}; }

// Why a select is not resolved. Empty if it is, or if it is plainly broken.
std::string Obstacle(const bazel::Select& select, bazel::Conditions& conditions) {
  for (const bazel::Branch& branch : select.branches) {
    if (branch.key == bazel::kDefaultCondition) continue;
    const Key& key = conditions.Resolve(branch.key);
    if (key.state != Key::State::kUnknown || key.is_broken_inside) continue;
    if (branch.key.empty() || bazel::SplitLabel(branch.key).package == bazel::kNoPackage) {
      return "a key is computed from something unknown";
    }
    return absl::StrCat("it is not known when ", branch.key, " matches");
  }
  return "";
}

// Fills context.selects. Returns, for each site that was reached, why it is not resolved.
Obstacles ResolveSelects(Context& context) {
  absl::flat_hash_set<Site> owned;
  for (const bazel::Package* package : context.workspace.packages()) {
    for (const bazel::SelectUse& use : package->selects) {
      if (!use.owner.target.empty()) owned.insert(SiteAt(use.select.site));
    }
  }
  Obstacles obstacles;
  for (const bazel::Package* package : context.workspace.packages()) {
    for (const bazel::SelectUse& use : package->selects) {
      if (use.owner.target.empty() && owned.contains(SiteAt(use.select.site))) continue;
      std::string& obstacle = obstacles[SiteAt(use.select.site)];
      if (const bazel::Matching* matching = context.conditions.Match(use.select)) {
        context.selects.push_back({*package, use.select, use.owner, *matching});
      } else if (obstacle.empty()) {
        obstacle = Obstacle(use.select, context.conditions);
      }
    }
  }
  return obstacles;
}

void Summarise(const bazel::Workspace& workspace, const Obstacles& obstacles, LintResult& result) {
  LintSummary& summary = result.summary;
  Diagnostics skipped;
  std::set<string_view> seen;
  for (const bazel::LoadedFile* file : workspace.files()) {
    if (!seen.insert(file->source->name()).second) continue;
    ++summary.files;
    for (const Position& site : file->sites) {
      ++summary.sites;
      const auto obstacle = obstacles.find(SiteAt(site));
      if (obstacle != obstacles.end() && obstacle->second.empty()) {
        ++summary.resolved_sites;
      } else {
        skipped.Note(
            "unresolved-select", site.location(),
            obstacle == obstacles.end() ? "this select could not be evaluated" : obstacle->second,
            "");
      }
    }
    for (const bazel::LoadFault& fault : file->faults) {
      if (fault.kind != bazel::LoadFault::Kind::kStatementFailed) continue;
      ++summary.failed_statements;
      Diagnostic& note = skipped.Note("failed-statement", fault.at.location(), fault.message, "");
      for (const auto& [at, message] : fault.notes)
        note.related.push_back({PlaceOf(at.location()), message});
    }
  }
  summary.absent_repositories = workspace.AbsentRepositories();
  summary.other_workspaces = workspace.other_workspaces();
  result.skipped = skipped.Sorted();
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
  const Catalogue* catalogue = input.catalogue;
  Model model(host, input.workspace, input.bazel_version, input.repositories, catalogue);
  WitnessFinder witnesses(model.options, model.builds,
                          catalogue != nullptr
                              ? TranslateCatalogue(*catalogue, model.builds, model.options)
                              : CatalogueLogic());

  Context context{host,          input,       model,         model.workspace,  model.rc,
                  model.configs, model.logic, model.options, model.conditions, model.builds,
                  witnesses};
  const Obstacles obstacles = ResolveSelects(context);
  for (const LintRule& rule : LintRules()) {
    context.rule = rule.name;
    if (input.rules.contains(std::string(rule.name))) rule.check(context);
  }

  LintResult result{std::move(context.findings)};
  KeepOnePerPlace(result.findings);
  result.summary.suppressed = ApplySuppressions(host, input.workspace, result.findings);
  Summarise(model.workspace, obstacles, result);
  return result;
}

}  // namespace tfconfig::lint
