// A key that names no target, one that is no condition, or one that its user may not see.
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "engine/lint/context.h"

namespace tfconfig::lint {
namespace {

using bazel::Key;
using bazel::LabelParts;
using Lookup = bazel::PackageSet::Lookup;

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
  Finding& finding = context.Report(Severity::kError, at, message, help);
  finding.subject = label;
  finding.causes = {found.build_file};
  if (found.target != nullptr) AddNote(finding, found.target->caller, "it is declared here");
  return finding;
}

// True also where a package_group would have to be read.
bool MaySee(const bazel::Package& user, const LabelParts& setting,
            const std::vector<std::string>& visibility) {
  if (user.repository == setting.repository && user.name == setting.package) return true;
  return std::ranges::any_of(visibility, [&](const std::string& entry) {
    if (entry == "//visibility:private") return false;
    const LabelParts allowed = bazel::SplitLabel(entry);
    if (allowed.name != "__pkg__" && allowed.name != "__subpackages__") return true;
    if (allowed.repository != user.repository) return false;
    return allowed.package == user.name ||
           (allowed.name == "__subpackages__" &&
            (allowed.package.empty() ||
             absl::StartsWith(user.name, absl::StrCat(allowed.package, "/"))));
  });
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
      MaySee(package, bazel::SplitLabel(branch.key), *found.target->visibility)) {
    return;
  }
  Finding& finding = context.Report(
      Severity::kError, branch.at,
      absl::StrCat(branch.key, " is not visible to ", use.owner.target), "widen its visibility");
  finding.subject = branch.key;
  AddNote(finding, found.target->caller, "it is declared here");
  AddOrigin(finding, use.select, use.owner);
}

void CheckUnknownCondition(Context& context) {
  const bool enforces_visibility = EnforcesVisibility(context);
  absl::flat_hash_set<std::pair<Span, bool>> reported;
  for (const bazel::Package* package : context.loaded.packages()) {
    for (const bazel::SelectUse& use : package->selects) {
      const bool has_owner = !use.owner.target.empty();
      for (const bazel::Branch& branch : use.select.branches) {
        if (branch.key == bazel::kDefaultCondition) continue;
        const Key::State state = context.conditions.Resolve(branch.key).state;
        if (state == Key::State::kMissing || state == Key::State::kNotACondition) {
          if (!reported.emplace(branch.at, has_owner).second) continue;
          AddOrigin(ReportLabel(context, branch.at, branch.key), use.select, use.owner);
        } else if (enforces_visibility && has_owner && !use.owner.is_in_download) {
          CheckVisibility(context, *package, use, branch);
        }
      }
    }
  }
  for (const bazel::BrokenMember& member : context.broken_members) {
    if (!context.loaded.Owns(member.owner->at.file)) continue;
    Finding& finding = ReportLabel(context, member.owner->caller, member.label);
    finding.diagnostic.message =
        absl::StrCat(member.owner_label, " is broken: ", finding.diagnostic.message);
  }
}

}  // namespace

extern const LintRule kUnknownCondition{"unknown-condition",
                                        "A key names nothing, or something that is no condition",
                                        CheckUnknownCondition};

}  // namespace tfconfig::lint
