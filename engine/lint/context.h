// What a rule reads, and where it reports.
#pragma once

#include <future>

#include "engine/base/generated_text.h"
#include "engine/base/suggestions.h"
#include "engine/builds/bazel/conditions.h"
#include "engine/builds/bazel/model.h"
#include "engine/builds/bazel/target_graph.h"
#include "engine/lint/broken_edges.h"
#include "engine/lint/cmake_build.h"
#include "engine/lint/lint.h"
#include "engine/lint/set_up_files.h"
#include "engine/lint/witness.h"

namespace tfconfig::lint {

// A select whose keys are all known.
struct ResolvedSelect {
  const bazel::Package& package;
  const bazel::Select& select;
  const bazel::Owner& owner;
  const bazel::Matching& matching;
};

// Other rules come upon its faults too.
extern const LintRule kNotChecked;

// What other threads work on while the Bazel files load.
struct HeadStart {
  HeadStart(const Host& host, const LintInput& input);

  Listing listing;
  std::future<ScriptMentions> mentions;
  // A main CMake build may take longer than Bazel's. Others wait until a core is free.
  std::shared_future<CmakeBuilds> main_cmake;
};

struct Context : bazel::Model {
  Context(const Host& on, const LintInput& given, HeadStart start);

  const Host& host;
  const LintInput& input;
  const ScriptMentions mentions;
  // Other threads work on these while the first rules run.
  std::shared_future<EdgeSuspects> edge_suspects;
  std::shared_future<CmakeBuilds> cmake_builds;
  SetUpFiles set_up;
  bazel::TargetGraph graph;
  WitnessFinder witnesses;
  std::vector<ResolvedSelect> selects;
  std::vector<ResolvedSelect> partial_selects;  // What is known of the others: see KnownPart.

  std::vector<bazel::BrokenMember> broken_members;      // Before any rule has run.
  std::optional<std::vector<BrokenEdge>> broken_edges;  // Once a rule has asked.
  std::optional<bool> has_sources;                      // Likewise, and so for the next.
  std::optional<bool> has_c_sources;
  const LintRule* rule = nullptr;  // The one that is running.
  std::vector<Finding> findings;
  GeneratedText generated;
  Suggester suggester;

  // What caps the running rule.
  size_t finding_count = 0;
  int64_t steps_left = 0;
  absl::flat_hash_map<Span, int64_t> steps_by_place;  // Those that each has taken.
  bool has_run_out = false;
  Finding dropped;
  size_t rescued_errors = 0;

  const CmakeBuilds& cmake() const { return cmake_builds.get(); }

  // A file of the workspace. Empty if it cannot be read.
  std::string Read(const std::string& path) const;

  const std::vector<BrokenEdge>& BrokenEdges();

  void StartRule(const LintRule& next);

  // Runs the part of the rule that asks about formulas for one place. If that takes too many steps,
  // it is stopped, and reported as not checked. Each place has some steps that no other can take.
  void Ask(const Span& at, absl::FunctionRef<void()> questions);

  // The simplest build in which Bazel resolves the owner's attribute while `fault` holds. Its
  // values are those of the owner's configuration.
  std::optional<Witness> FindFault(const bazel::Package& package, const bazel::Owner& owner,
                                   Formula fault, Quest quest);
  // Likewise, with no flags but those of a platform.
  std::optional<Witness> FindFaultWithoutFlags(const ResolvedSelect& use, Formula fault);

  // For a fault that is there whenever Bazel takes a branch, or with Edge::kAlways resolves the
  // attribute. It is a warning without a platform if no build is known to get there.
  Witness FindBranch(const bazel::Package& package, const bazel::Owner& owner, int use, int branch);

  // Keeps the last finding past the cap if it has turned out to be an error, which must not be
  // lost.
  void RescueError();

  // Of the findings of one rule at one place, the most severe is kept, and of those the first.
  Finding& Report(Severity severity, Place at, std::string message, std::string help);

  // Makes notes of the running rule's findings that repeat the subject of a more severe or earlier
  // one in the same file, or for a repository in any. Those with a cure stay.
  void JoinRepeats();

  // Under the name of another rule, unless that is off.
  void ReportAs(const LintRule& other, Severity severity, const Remark& remark);

  // Reports each fault of that kind that loading found.
  void ReportLoadFaults(bazel::LoadFault::Kind kind, Severity severity = Severity::kError,
                        const std::string& help = "");

  // Whether `tfconfig generate` wrote it.
  bool IsGenerated(const Span& at);
  bool IsFetched(const Span& at) const;
  bool Holds(Formula formula, const Assignment& values) const {
    return Circuit(logic.budget(), formula).Holds(values);
  }
};

void AddNote(Finding& finding, Place at, std::string message);

// Gives the finding the cure of writing `meant` for the last `written` in the span, if that is
// there.
void AddCure(Finding& finding, const Span& within, string_view written, const std::string& meant);

// " on linux_x86_64 with --config=a", or nothing for a witness without a platform.
std::string WhereIt(const Witness& witness);

// Notes the key of the branch, unless `use` is Edge::kAlways.
void AddBranch(Finding& finding, const bazel::Package& package, int use, int branch);

void AddWitness(Finding& finding, const Witness& witness);

// Adds the BUILD line that led to the select, if that is another. A select that reaches no target
// cannot fail, so its finding becomes a note.
void AddOrigin(Finding& finding, const bazel::Select& select, const bazel::Owner& owner);

// For a fault that needs no witness. It is a warning if the package has it only once a placeholder
// is filled in.
void AddPlaceholder(Finding& finding, const bazel::Package& package);

// Adds the files that define the keys of a select to the finding's causes.
void AddKeyFiles(Context& context, Finding& finding, const bazel::Select& select);

// The keys of a select, sorted, as a finding's subject.
std::string KeysOf(const bazel::Select& select);

// For each site, in order, the use with the simplest witness. Generated selects are left out.
// `find` gives the witness of a use, in which its `fault_of` holds.
std::vector<std::pair<const ResolvedSelect*, Witness>> SimplestBySite(
    Context& context, const std::vector<ResolvedSelect>& uses, Quest quest,
    absl::FunctionRef<Formula(const ResolvedSelect&)> fault_of,
    absl::FunctionRef<std::optional<Witness>(const ResolvedSelect&)> find);

}  // namespace tfconfig::lint
