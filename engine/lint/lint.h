// Checks all configurations of the Bazel and CMake builds of a workspace at once:
//
//   const LintResult result = Lint(host, {.workspace = "/src/app"});
#pragma once

#include <map>
#include <set>
#include <span>

#include "engine/base/diagnostic.h"
#include "engine/catalogue/catalogue.h"
#include "engine/host/host.h"

namespace tfconfig::lint {

struct Finding {
  Diagnostic diagnostic;
  // What it is about, in words that stay the same when lines move. With the rule and the file, a
  // baseline knows the finding by it.
  std::string subject;
  // Files besides those of its places, a change to which may have caused it.
  std::vector<std::string> causes;
  // Whether its rule may report other subjects at the same place.
  bool shares_place = false;
  // False for one past the cap, which needs no notes.
  bool is_kept = true;
};

struct Context;

// Each is a file in rules/, a row in rules.cc, and a section of docs/lint-rules.md. No rule depends
// on which others have run.
struct LintRule {
  string_view name;
  string_view summary;
  string_view advice;  // What to do about a finding.
  void (*check)(Context& context);
  bool is_on_by_default = true;
  Role role = Role::kPlain;  // Of its findings.
};

std::span<const LintRule* const> LintRules();

struct LintInput {
  std::string workspace;
  BazelVersion bazel_version = kNewestBazel;
  bool is_version_stated = false;                   // Else it is only the newest.
  std::vector<Platform> platforms;                  // To be taken as offered.
  std::map<std::string, std::string> repositories;  // Folders by name.
  std::optional<std::string> cmake_folder;          // If it was named.
  bool lists_skipped = false;
  bool loads_packages = true;       // False below the top of Bazel's workspace, where labels start.
  std::set<const LintRule*> rules;  // Those to run.

  const Catalogue* catalogue = nullptr;
  std::string catalogue_name;   // As in the stamps of its outputs.
  bool owns_catalogue = false;  // False for a built-in one, which the project never agreed to.
  // Generated files that differ from what the catalogue gives now.
  std::vector<Diagnostic> stale_outputs;
};

struct LintSummary {
  int files = 0;
  int cmake_files = 0;
  int sites = 0;
  int resolved_sites = 0;  // Every key, in every use, was traced to flags and constraints.
  int failed_statements = 0;
  int suppressed = 0;                             // Findings that a comment silences.
  std::vector<std::string> absent_repositories;   // That conditions lie in.
  std::vector<std::string> fetched_repositories;  // Likewise, read where Bazel has put them.
  std::vector<std::string> other_workspaces;
  std::vector<std::string> offered_platforms;
};

struct LintResult {
  std::vector<Finding> findings;  // By place, and one for each.
  LintSummary summary;
  // If asked for: each site that is not resolved, and each failed statement.
  std::vector<Finding> skipped;
};

LintResult Lint(const Host& host, const LintInput& input);

}  // namespace tfconfig::lint
