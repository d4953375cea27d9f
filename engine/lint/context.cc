#include "engine/lint/context.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace tfconfig::lint {

Finding& Context::Report(Severity severity, const Location& at, std::string message,
                         std::string help) {
  Finding finding{.subject = message};
  finding.diagnostic = {severity, std::string(rule), PlaceOf(at), std::move(message),
                        std::move(help)};
  return findings.emplace_back(std::move(finding));
}

void Context::ReportLoadFaults(bazel::LoadFault::Kind kind, Severity severity) {
  for (const bazel::LoadedFile* file : workspace.files()) {
    for (const bazel::LoadFault& fault : file->faults) {
      if (fault.kind != kind) continue;
      // Bazel never reads a file that nothing loads, but another repository may load it.
      Finding& finding =
          Report(fault.is_unused_file ? std::max(severity, Severity::kWarning) : severity,
                 fault.at.location(), fault.message, fault.help);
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
  if (at.file != nullptr)
    finding.diagnostic.related.push_back({PlaceOf(at.location()), std::move(message)});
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
  finding.causes.emplace_back(".bazelrc");
  for (const bazel::Branch& branch : select.branches) {
    const bazel::Target* target = context.workspace.Find(branch.key).target;
    if (target == nullptr) continue;
    finding.causes.push_back(target->at.file->name());
    finding.causes.push_back(target->caller.file->name());
  }
}

std::string KeysOf(const bazel::Select& select) {
  std::set<string_view> keys;
  for (const bazel::Branch& branch : select.branches) keys.insert(branch.key);
  return absl::StrJoin(keys, " ");
}

std::vector<std::pair<const ResolvedSelect*, const Witness*>> SimplestBySite(
    const Context& context, absl::FunctionRef<const Witness*(const ResolvedSelect&)> find) {
  std::vector<std::pair<const ResolvedSelect*, const Witness*>> simplest;
  absl::flat_hash_map<bazel::Position, size_t> index;
  for (const ResolvedSelect& use : context.selects) {
    const Witness* witness = find(use);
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
