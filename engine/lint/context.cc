#include "engine/lint/context.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace tfconfig::lint {
namespace {

constexpr size_t kMaxFindings = 10'000;  // Of one rule.
constexpr size_t kMaxNotes = 30;         // Of one finding.

// One rule may take these steps for one place, twice as many for all, and some more for each select
// in the source. Every question is also one about the catalogue.
constexpr int64_t kMaxSteps = 30'000'000;
constexpr int64_t kStepsPerSelect = 50'000;
constexpr int64_t kStepsPerPartOfCatalogue = 500;

// A message quotes names, which may be of any length.
std::string Shortened(std::string message) {
  constexpr size_t kEnd = 1000;
  if (message.size() > 2 * kEnd) message.replace(kEnd, message.size() - 2 * kEnd, "...");
  return message;
}

}  // namespace

void Context::StartRule(string_view name) {
  rule = name;
  finding_count = 0;
  has_run_out = false;
  speller = {};
  int64_t sites = 0;
  for (const bazel::LoadedFile* file : workspace.files()) sites += std::ssize(file->sites);
  const auto catalogue_size = static_cast<int64_t>(witnesses.catalogue_size());
  steps_left =
      2 * kMaxSteps + sites * (kStepsPerSelect + kStepsPerPartOfCatalogue * catalogue_size);
}

void Context::Ask(const bazel::Position& at, absl::FunctionRef<void()> questions) {
  if (has_run_out) return;
  const auto catalogue_size = static_cast<int64_t>(witnesses.catalogue_size());
  const int64_t allowed =
      std::min(steps_left, kMaxSteps + 10 * kStepsPerPartOfCatalogue * catalogue_size);
  int64_t steps = allowed;
  const bool has_ended = logic.effort().Within(steps, questions);
  steps_left -= allowed - steps;
  if (has_ended) return;
  has_run_out = steps_left < 0;
  ReportAs("not-checked", Severity::kWarning, at.location(),
           has_run_out ? absl::StrCat(rule,
                                      " was not checked from here on: the workspace takes it "
                                      "too many steps")
                       : absl::StrCat(rule, " was not checked here: it takes more than ",
                                      allowed / 1'000'000, " million steps"));
}

Finding& Context::Report(Severity severity, const Location& at, std::string message,
                         std::string help) {
  if (++finding_count > kMaxFindings) {
    if (finding_count == kMaxFindings + 1) {
      ReportAs("not-checked", Severity::kWarning, at,
               absl::StrCat(rule, " was not checked from here on: it has more than ", kMaxFindings,
                            " findings"));
    }
    return dropped = {.is_kept = false};
  }
  Finding finding{.subject = Shortened(std::move(message))};
  finding.diagnostic = {severity, std::string(rule), PlaceOf(at), finding.subject,
                        Shortened(std::move(help))};
  return findings.emplace_back(std::move(finding));
}

void Context::ReportAs(const std::string& other_rule, Severity severity, const Location& at,
                       std::string message, std::string help) {
  if (!input.rules.contains(other_rule)) return;
  Finding& finding = findings.emplace_back(Finding{.subject = message, .shares_place = true});
  finding.diagnostic = {severity, other_rule, PlaceOf(at), std::move(message), std::move(help)};
}

void Context::ReportLoadFaults(bazel::LoadFault::Kind kind, Severity severity) {
  // A fault in a macro recurs in each file that calls it.
  const bool names_its_file = kind == bazel::LoadFault::Kind::kLimit;
  absl::flat_hash_set<std::pair<bazel::Position, bool>> seen;
  for (const bazel::LoadedFile* file : workspace.files()) {
    for (const bazel::LoadFault& fault : file->faults) {
      if (fault.kind != kind) continue;
      if (!seen.emplace(fault.at, fault.is_unused_file).second && !names_its_file) continue;
      // Bazel never reads a file that nothing loads, but another repository may load it.
      Finding& finding =
          Report(fault.is_unused_file ? std::max(severity, Severity::kWarning) : severity,
                 fault.at.location(), fault.message, fault.help);
      finding.shares_place = names_its_file;
      for (const bazel::LoadFault::Note& note : fault.notes)
        AddNote(finding, note.at, note.message);
      if (!fault.cause.empty()) finding.causes.push_back(fault.cause);
    }
  }
}

bool Context::IsGenerated(const bazel::Position& at) {
  return input.catalogue != nullptr && at.file != nullptr && generated.Holds(*at.file, at.offset);
}

void AddNote(Finding& finding, const bazel::Position& at, std::string message) {
  std::vector<Related>& notes = finding.diagnostic.related;
  if (at.file == nullptr || !finding.is_kept || notes.size() > kMaxNotes) return;
  if (notes.size() == kMaxNotes) message += " (further places are not shown)";
  notes.push_back({PlaceOf(at.location()), std::move(message)});
}

void AddWitness(Finding& finding, const Witness& witness) {
  finding.diagnostic.severity = std::max(finding.diagnostic.severity, witness.severity);
  finding.diagnostic.flags = witness.flags;
  finding.diagnostic.platform = witness.platform;
}

void AddOrigin(Finding& finding, const bazel::Select& select, const bazel::Owner& owner) {
  if (owner.target.empty()) {
    finding.diagnostic.severity = Severity::kNote;
    absl::StrAppend(&finding.diagnostic.message, " (no target is known to use this select)");
  } else if (select.caller != select.site) {
    AddNote(finding, select.caller,
            absl::StrCat("called from here, for '", owner.attribute, "' of ", owner.target));
  }
}

void AddKeyFiles(Context& context, Finding& finding, const bazel::Select& select) {
  if (!finding.is_kept) return;
  constexpr size_t kStepsPerKey = 30;
  context.logic.effort().Spend(kStepsPerKey * select.branches.size());
  std::set<string_view> files = {".bazelrc"};
  for (const bazel::Branch& branch : select.branches) {
    const bazel::Target* target = context.workspace.Find(branch.key).target;
    if (target == nullptr) continue;
    files.insert({target->at.file->name(), target->caller.file->name()});
  }
  for (const string_view file : files) finding.causes.emplace_back(file);
}

std::string KeysOf(const bazel::Select& select) {
  std::set<string_view> keys;
  for (const bazel::Branch& branch : select.branches) keys.insert(branch.key);
  return absl::StrJoin(keys, " ");
}

std::vector<std::pair<const ResolvedSelect*, const Witness*>> SimplestBySite(
    Context& context, absl::FunctionRef<const Witness*(const ResolvedSelect&)> find) {
  std::vector<std::pair<const ResolvedSelect*, const Witness*>> simplest;
  absl::flat_hash_map<bazel::Position, size_t> index;
  for (const ResolvedSelect& use : context.selects) {
    const Witness* witness = nullptr;
    context.Ask(use.select.site, [&] { witness = find(use); });
    if (witness == nullptr) continue;
    const auto [entry, is_new] = index.try_emplace(use.select.site, simplest.size());
    if (is_new) {
      simplest.emplace_back(&use, witness);
    } else if (witness->IsSimplerThan(*simplest[entry->second].second)) {
      simplest[entry->second] = {&use, witness};
    }
  }
  return simplest;
}

}  // namespace tfconfig::lint
