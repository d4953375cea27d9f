#include "engine/lint/context.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "engine/base/caps.h"

namespace tfconfig::lint {
namespace {

constexpr size_t kMaxNotes = 30;  // Of one finding.

// One rule may take caps::kQuestionSteps for one place, twice as many for all, and some more for
// each select in the source. Every question is also one about the catalogue.
constexpr int64_t kStepsPerSelect = 50'000;
constexpr int64_t kStepsPerPartOfCatalogue = 500;

// A message quotes names, which may be of any length.
std::string Shortened(std::string message) {
  constexpr size_t kEnd = 1000;
  if (message.size() > 2 * kEnd) message.replace(kEnd, message.size() - 2 * kEnd, "...");
  return message;
}

}  // namespace

Context::Context(const Host& on, const LintInput& given)
    : Model(on, given.workspace, given.bazel_version, given.repositories, given.catalogue),
      host(on),
      input(given),
      witnesses(options, builds,
                given.catalogue != nullptr
                    ? TranslateCatalogue(*given.catalogue, builds, options, conditions)
                    : bazel::CatalogueLogic()) {}

void Context::StartRule(const LintRule& next) {
  rule = &next;
  finding_count = 0;
  has_run_out = false;
  suggester = {};
  int64_t sites = 0;
  for (const bazel::LoadedFile* file : loaded.files()) sites += std::ssize(file->sites);
  const auto catalogue_size = static_cast<int64_t>(witnesses.catalogue_size());
  steps_left = 2 * caps::kQuestionSteps +
               sites * (kStepsPerSelect + kStepsPerPartOfCatalogue * catalogue_size);
}

void Context::Ask(const Span& at, absl::FunctionRef<void()> questions) {
  if (has_run_out) return;
  const auto catalogue_size = static_cast<int64_t>(witnesses.catalogue_size());
  const int64_t allowed =
      std::min(steps_left, caps::kQuestionSteps + 10 * kStepsPerPartOfCatalogue * catalogue_size);
  logic.budget() = Budget(allowed, "it takes");
  std::optional<std::string> cause;
  try {
    questions();
  } catch (const PastCap& cap) {
    cause = cap.message;
  }
  steps_left -= allowed - std::max<int64_t>(std::exchange(logic.budget(), {}).left(), -1);
  if (!cause) return;
  has_run_out = steps_left < 0;
  ReportAs(
      kNotChecked, Severity::kWarning,
      {at, absl::StrCat(rule->name,
                        has_run_out
                            ? " was not checked from here on: the workspace takes it too many steps"
                            : " was not checked here: " + *cause)});
}

Finding& Context::Report(Severity severity, Place at, std::string message, std::string help) {
  if (++finding_count > caps::kFindings) {
    if (finding_count == caps::kFindings + 1) {
      ReportAs(kNotChecked, Severity::kWarning,
               {at, absl::StrCat(rule->name, " was not checked from here on: it has more than ",
                                 caps::kFindings, " findings")});
    }
    return dropped = {.is_kept = false};
  }
  Finding finding{.subject = Shortened(std::move(message))};
  finding.diagnostic = {severity, std::string(rule->name), std::move(at), finding.subject,
                        Shortened(std::move(help))};
  finding.diagnostic.role = rule->role;
  return findings.emplace_back(std::move(finding));
}

void Context::ReportAs(const LintRule& other, Severity severity, const Remark& remark) {
  if (!input.rules.contains(&other)) return;
  Finding& finding =
      findings.emplace_back(Finding{.subject = Shortened(remark.message), .shares_place = true});
  finding.diagnostic = {severity, std::string(other.name), remark.place, finding.subject,
                        remark.help};
  finding.diagnostic.role = other.role;
}

void Context::ReportLoadFaults(bazel::LoadFault::Kind kind, Severity severity,
                               const std::string& help) {
  // A fault in a macro recurs in each file that calls it.
  const bool names_its_file = kind == bazel::LoadFault::Kind::kCap;
  absl::flat_hash_set<std::tuple<string_view, int, int, bool>> seen;
  for (const bazel::LoadedFile* file : loaded.files()) {
    for (const bazel::LoadFault& fault : file->faults) {
      if (fault.kind != kind) continue;
      const Place& at = fault.place;
      if (!seen.emplace(string_view(at.file), at.line, at.column, fault.is_unused_file).second &&
          !names_its_file)
        continue;
      // Bazel never reads a file that nothing loads, but another repository may load it.
      Finding& finding =
          Report(fault.is_unused_file ? std::max(severity, Severity::kWarning) : severity, at,
                 fault.message, fault.help + help);
      finding.shares_place = names_its_file;
      for (const Remark& note : fault.notes) AddNote(finding, note.place, note.message);
      if (!fault.cause.empty()) finding.causes.push_back(fault.cause);
    }
  }
}

bool Context::IsGenerated(const Span& at) {
  return input.catalogue != nullptr && at.file != nullptr && generated.Holds(*at.file, at.begin);
}

void AddNote(Finding& finding, Place at, std::string message) {
  std::vector<Remark>& notes = finding.diagnostic.related;
  if (at.file.empty() || !finding.is_kept || notes.size() > kMaxNotes) return;
  if (notes.size() == kMaxNotes) message += " (further places are not shown)";
  notes.push_back({std::move(at), std::move(message)});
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
  context.logic.budget().Spend(kStepsPerKey * select.branches.size());
  std::set<string_view> files = {".bazelrc"};
  for (const bazel::Branch& branch : select.branches) {
    const bazel::Target* target = context.loaded.Find(branch.key).target;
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
  absl::flat_hash_map<Span, size_t> index;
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
