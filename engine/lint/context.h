// What a rule reads, and where it reports.
#pragma once

#include "engine/base/generated_text.h"
#include "engine/base/suggestions.h"
#include "engine/builds/bazel/conditions.h"
#include "engine/builds/bazel/model.h"
#include "engine/lint/lint.h"
#include "engine/lint/witness.h"

namespace tfconfig::lint {

// A select whose keys are all known.
struct ResolvedSelect {
  const bazel::Package& package;
  const bazel::Select& select;
  const bazel::Owner& owner;
  const bazel::Matching& matching;
  std::optional<Formula> is_analysed;  // When Bazel goes on to resolve it, if that is known.
};

// Other rules come upon their faults too.
extern const LintRule kNotChecked;
extern const LintRule kSyntaxError;

struct Context : bazel::Model {
  Context(const Host& on, const LintInput& given);

  const Host& host;
  const LintInput& input;
  WitnessFinder witnesses;
  std::vector<ResolvedSelect> selects;

  std::vector<bazel::BrokenMember> broken_members;  // Before any rule has run.
  const LintRule* rule = nullptr;                   // The one that is running.
  std::vector<Finding> findings;
  GeneratedText generated;
  Suggester suggester;

  // What caps the running rule.
  size_t finding_count = 0;
  int64_t steps_left = 0;
  bool has_run_out = false;
  Finding dropped;

  void StartRule(const LintRule& next);

  // Runs the part of the rule that asks about formulas for one place. If that takes too many steps,
  // it is stopped, and reported as not checked.
  void Ask(const Span& at, absl::FunctionRef<void()> questions);

  // Of the findings of one rule at one place, the most severe is kept, and of those the first.
  Finding& Report(Severity severity, Place at, std::string message, std::string help);

  // Under the name of another rule, unless that is off.
  void ReportAs(const LintRule& other, Severity severity, const Remark& remark);

  // Reports each fault of that kind that loading found.
  void ReportLoadFaults(bazel::LoadFault::Kind kind, Severity severity = Severity::kError,
                        const std::string& help = "");

  // Whether `tfconfig generate` wrote it.
  bool IsGenerated(const Span& at);
  bool Holds(Formula formula, const Assignment& values) const {
    return Circuit(logic.budget(), formula).Holds(values);
  }
};

void AddNote(Finding& finding, Place at, std::string message);

void AddWitness(Finding& finding, const Witness& witness);

// Adds the BUILD line that led to the select, if that is another. A select that reaches no target
// cannot fail, so its finding becomes a note.
void AddOrigin(Finding& finding, const bazel::Select& select, const bazel::Owner& owner);

// Adds the files that define the keys of a select to the finding's causes.
void AddKeyFiles(Context& context, Finding& finding, const bazel::Select& select);

// The keys of a select, sorted, as a finding's subject.
std::string KeysOf(const bazel::Select& select);

// For each site, in order, the use with the simplest witness. `find` returns null for none.
std::vector<std::pair<const ResolvedSelect*, const Witness*>> SimplestBySite(
    Context& context, absl::FunctionRef<const Witness*(const ResolvedSelect&)> find);

}  // namespace tfconfig::lint
