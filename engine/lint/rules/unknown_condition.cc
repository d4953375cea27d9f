// A key that names no target, one that is no condition, or one that its user may not see.
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "engine/lint/context.h"
#include "engine/lint/visibility.h"

namespace tfconfig::lint {
namespace {

using bazel::Key;
using Lookup = bazel::PackageSet::Lookup;

// Whether its package is missing, and may be made by setting the workspace up.
bool MayAppear(Context& context, const std::string& label) {
  const Lookup found = context.loaded.Find(label);
  return found.package == nullptr && context.set_up.MayMake(found.build_file);
}

Finding& ReportLabel(Context& context, const Span& at, const std::string& label) {
  const Lookup found = context.loaded.Find(label);
  std::string message = absl::StrCat(label, " does not exist");
  std::string help = "restore it, or remove what depends on it";
  if (found.target != nullptr) {
    message = absl::StrCat(label, " is a ", found.target->rule, ", which is no condition");
    help = "a key names a config_setting, a constraint_value, or an alias of one";
  } else if (found.package == nullptr) {
    absl::StrAppend(&message, ": there is no ", found.build_file);
  } else {
    help = context.suggester.Suggest(bazel::SplitLabel(label).name, found.package->names, help);
  }
  const bool is_certain = found.is_missing || found.target != nullptr;
  Finding& finding =
      context.Report(is_certain ? Severity::kError : Severity::kWarning, at, message, help);
  if (found.target == nullptr && found.package != nullptr) {
    const string_view name = bazel::SplitLabel(label).name;
    const std::optional<std::string> meant = NearMiss(name, found.package->names, kLongPart);
    // Another key of the select may be that one already.
    if (meant && !absl::StrContains(at.file->text(), absl::StrCat(":", *meant, "\":")))
      AddCure(finding, at, name, *meant);
  }
  finding.subject = label;
  finding.causes = {found.build_file};
  if (found.target != nullptr) AddNote(finding, found.target->caller, "it is declared here");
  return finding;
}

bool EnforcesVisibility(const Context& context) {
  const auto turns_off = [](const std::string& flag) {
    return absl::StrContains(flag, "_visibility") &&
           (absl::StartsWith(flag, "--no") || absl::EndsWith(flag, "=false"));
  };
  return context.input.bazel_version.EnforcesSettingVisibility() &&
         std::ranges::none_of(context.configs.CommandLine("linux", {}), turns_off);
}

void CheckVisibility(Context& context, const bazel::Package& package, const bazel::SelectUse& use,
                     const bazel::Branch& branch) {
  const Lookup found = context.loaded.Find(branch.key);
  // Bazel looks through an alias or a group, at the setting that it leads to.
  if (found.target == nullptr || found.target->kind != bazel::Target::Kind::kConfigSetting ||
      !found.target->visibility ||
      MaySee(context.loaded, package, *found.package, *found.target->visibility)) {
    return;
  }
  Finding& finding = context.Report(
      Severity::kError, branch.at,
      absl::StrCat(branch.key, " is not visible to ", use.owner.target), "widen its visibility");
  finding.subject = branch.key;
  AddNote(finding, found.target->caller, "it is declared here");
  AddOrigin(finding, use.select, use.owner);
}

// The settings that the selects of targets lead to, also through aliases and groups. A wildcard
// does not build a config_setting, so no other one can fail.
absl::flat_hash_set<const bazel::Target*> UsedSettings(Context& context) {
  absl::flat_hash_set<string_view> seen;
  std::vector<string_view> open;
  const auto add = [&](const std::string& label) {
    if (seen.insert(label).second) open.emplace_back(label);
  };
  for (const bazel::Package* package : context.loaded.packages()) {
    for (const bazel::SelectUse& use : package->selects) {
      if (use.owner.target.empty()) continue;
      for (const bazel::Branch& branch : use.select.branches) add(branch.key);
    }
  }
  absl::flat_hash_set<const bazel::Target*> used;
  while (!open.empty()) {
    const bazel::Target* target = context.loaded.Find(open.back()).target;
    open.pop_back();
    if (target == nullptr) continue;
    used.insert(target);
    for (const std::string& member : target->labels) add(member);
    for (const bazel::Branch& branch : target->actual.branches) {
      add(branch.key);
      for (const std::string& actual : branch.labels) add(actual);
    }
  }
  return used;
}

void CheckSettings(Context& context) {
  std::optional<absl::flat_hash_set<const bazel::Target*>> used;
  const auto weigh = [&](Finding& finding, const bazel::Target& target) {
    if (!used) used = UsedSettings(context);
    if (target.kind != bazel::Target::Kind::kConfigSetting || used->contains(&target)) return;
    finding.diagnostic.severity = Severity::kNote;
    absl::StrAppend(&finding.diagnostic.message, " (no target is known to use it)");
  };
  for (const bazel::BrokenMember& member : context.broken_members) {
    if (!context.loaded.Owns(member.owner->at.file) || member.owner->is_guess ||
        MayAppear(context, member.label))
      continue;
    Finding& finding = ReportLabel(context, member.owner->caller, member.label);
    finding.diagnostic.message =
        absl::StrCat(member.owner_label, " is broken: ", finding.diagnostic.message);
    weigh(finding, *member.owner);
  }
  if (!context.input.is_version_stated) return;
  for (const bazel::Package* package : context.loaded.packages()) {
    for (const std::string& name : package->config_names) {
      const bazel::Target& target = *package->targets.at(name);
      for (const auto& [option, value] : target.values) {
        if (target.is_guess || !context.input.bazel_version.LacksOption(option)) continue;
        weigh(context.Report(
                  Severity::kError, target.caller,
                  absl::StrCat(package->LabelOf(name), " tests --", option, ", which Bazel ",
                               context.input.bazel_version.major_number, " does not have"),
                  "test constraint_values instead"),
              target);
      }
    }
  }
}

void ReportKey(Context& context, const bazel::Package& package, const bazel::SelectUse& use,
               const bazel::Branch& branch) {
  std::optional<Witness> witness;
  if (!use.owner.targets.empty() && !use.owner.IsOrdinary()) {
    bazel::Owner owner = use.owner;
    owner.attribute = std::string(bazel::kCompatibleWith);  // All keys are looked up before it.
    context.Ask(use.select.site,
                [&] { witness = context.FindFault(package, owner, Logic::kTrue, Quest::kSum); });
    // The key is wrong even if no build is known to need the target.
    if (!witness) witness.emplace();
    witness->severity = std::min(witness->severity, Severity::kWarning);
  }
  Finding& finding = ReportLabel(context, branch.at, branch.key);
  if (witness) AddWitness(finding, *witness);
  AddOrigin(finding, use.select, use.owner);
  AddPlaceholder(finding, package);
}

// The stand-in for @platforms may lack a value, but hardly one that is so near to another.
bool IsLikelyMissing(Context& context, const std::string& key) {
  constexpr size_t kLongerThanASystem = 7;  // Real names that are shorter may differ by a letter.
  const Lookup found = context.loaded.Find(key);
  return found.is_likely_missing ||
         (key.starts_with("@platforms//") && found.package != nullptr && found.target == nullptr &&
          NearMiss(bazel::SplitLabel(key).name, found.package->names, kLongerThanASystem));
}

void CheckUnknownCondition(Context& context) {
  const bool enforces_visibility = EnforcesVisibility(context);
  absl::flat_hash_set<std::tuple<Span, bool, bool>> reported;
  absl::flat_hash_set<string_view> fine;  // For every user.
  for (const bazel::Package* package : context.loaded.packages()) {
    for (const bazel::SelectUse& use : package->selects) {
      const bool has_owner = !use.owner.target.empty();
      for (const bazel::Branch& branch : use.select.branches) {
        if (branch.key == bazel::kDefaultCondition || fine.contains(branch.key)) continue;
        const Key::State state = context.conditions.Resolve(branch.key).state;
        if (state == Key::State::kMissing || state == Key::State::kNotACondition ||
            (state == Key::State::kUnknown && IsLikelyMissing(context, branch.key))) {
          if (reported.emplace(branch.at, has_owner, use.owner.IsOrdinary()).second &&
              !MayAppear(context, branch.key))
            ReportKey(context, *package, use, branch);
        } else if (const bazel::Target* target = context.loaded.Find(branch.key).target;
                   target == nullptr || !target->visibility ||
                   Contains(*target->visibility, bazel::kPublic)) {
          fine.insert(branch.key);
        } else if (enforces_visibility && has_owner && !package->is_in_download) {
          CheckVisibility(context, *package, use, branch);
        }
      }
    }
  }
  CheckSettings(context);
}

}  // namespace

extern const LintRule kUnknownCondition{
    "unknown-condition", "A key names nothing, or something that is no condition",
    "Restore the condition or make it visible, or remove the branches that name it.",
    CheckUnknownCondition};

}  // namespace tfconfig::lint
