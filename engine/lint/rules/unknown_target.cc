// A label of a BUILD or rc file that names nothing, or something that its user may not have. In
// CMake, a target, an export set or a command that is used where it is not made.
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "engine/base/words.h"
#include "engine/builds/bazel/value_reader.h"
#include "engine/builds/cmake/vocabulary.h"
#include "engine/lint/cmake_needs.h"
#include "engine/lint/context.h"
#include "engine/lint/rc_options.h"

namespace tfconfig::lint {
namespace {

struct Complaint {
  std::string message;
  std::string help;
  std::string written;  // With `meant`, the cure if there is one.
  std::string meant;
};

Complaint ComplaintAbout(Context& context, const BrokenEdge& broken) {
  using enum BrokenEdge::Kind;
  const std::string& label = broken.label;
  const bazel::LabelParts parts = bazel::SplitLabel(label);
  switch (broken.kind) {
    case kNoRepository:
      return {absl::StrCat("the repository of ", label, " is not declared"),
              "add it to MODULE.bazel with bazel_dep() or use_repo()"};
    case kNoPackage:
      return {absl::StrCat(label, " does not exist, as there is no ", broken.path),
              "restore the package, or remove this use"};
    case kInOtherPackage:
      return {absl::StrCat(label, " names a file of the package //", broken.path),
              "name it by that package"};
    case kMeantForMain:
      return {
          absl::StrCat(label, " is in the workspace, but here it means a package of the download"),
          "put the workspace's name, or @, before it"};
    case kNotVisible: return {absl::StrCat(label, " is not visible here"), "widen its visibility"};
    case kOnlyForTests:
      return {absl::StrCat(label, " is only for tests"),
              "mark its user testonly too, or remove this use"};
    default: break;
  }
  const std::vector<std::string>& names = context.loaded.Find(label).package->names;
  return {absl::StrCat(label, " does not exist"),
          context.suggester.Suggest(parts.name, names, "restore it, or remove this use"),
          std::string(parts.name), NearMiss(parts.name, names, kLongPart).value_or("")};
}

void CheckEdges(Context& context) {
  absl::flat_hash_set<std::pair<const bazel::Target*, string_view>> members;
  for (const bazel::BrokenMember& member : context.broken_members)
    members.emplace(member.owner, member.label);
  for (const BrokenEdge& broken : context.BrokenEdges()) {
    // Those are unknown-condition's.
    if (broken.kind == BrokenEdge::Kind::kNoFile ||
        members.contains({broken.edge->source, broken.label}))
      continue;
    const Complaint complaint = ComplaintAbout(context, broken);
    Finding& finding = ReportEdge(context, broken, complaint.message, complaint.help);
    if (const auto* used = context.loaded.FindDeclared(broken.edge->label_hash))
      AddNote(finding, used->target->caller, "it is declared here");
    const auto is_meant = [&](const bazel::Edge& other) {
      const auto* used = context.loaded.FindDeclared(other.label_hash);
      return used != nullptr && used->name == complaint.meant;
    };
    const auto* user = context.loaded.FindDeclared(broken.edge->source->label_hash);
    if (!complaint.meant.empty() && (user == nullptr || user->name != complaint.meant) &&
        std::ranges::none_of(broken.package->EdgesOf(*broken.edge->source), is_meant))
      AddCure(finding, context.loaded.Locate(broken.edge->text), complaint.written,
              complaint.meant);
  }
}

// The labels that Bazel looks up for an option, each with whether every build then fails.
std::vector<std::pair<string_view, bool>> LabelsIn(const RcOption& option) {
  constexpr string_view kAlwaysRead[] = {"platforms", "host_platform", "extra_execution_platforms",
                                         "run_under"};
  constexpr string_view kSometimesRead[] = {
      "crosstool_top", "host_crosstool_top", "extra_toolchains", "android_platforms",
      "python_top",    "custom_malloc",      "flag_alias"};
  std::vector<std::pair<string_view, bool>> labels;
  const bool is_setting = absl::StrContains(option.name, "//");
  if (is_setting)
    labels.emplace_back(option.value ? option.name : absl::StripPrefix(option.name, "no"), true);
  const bool is_always_read = Contains(kAlwaysRead, option.name);
  if (!option.value || !(is_setting || is_always_read || Contains(kSometimesRead, option.name)))
    return labels;
  for (string_view label : absl::StrSplit(*option.value, ',')) {
    if (option.name == "flag_alias") label.remove_prefix(label.find('=') + 1);
    label = label.substr(0, label.find(' '));
    const bool is_pattern = absl::EndsWith(label, ":all") ||
                            label.find_first_of("*%") != string_view::npos ||
                            absl::EndsWith(label, "...");
    if ((absl::StartsWith(label, "//") ||
         (absl::StartsWith(label, "@") && absl::StrContains(label, "//"))) &&
        !is_pattern)
      labels.emplace_back(label, is_always_read);
  }
  return labels;
}

// A macro that WORKSPACE loads from another repository may declare it under any name.
bool IsNamedNowhere(const Context& context, string_view repository) {
  const auto names_it = [&](const bazel::LoadedFile* file) {
    const std::string& text = file->source->text();
    return absl::StrContains(text, repository) ||
           (file->source->name().starts_with("WORKSPACE") &&
            absl::StrContains(absl::StrReplaceAll(text, {{"@bazel_tools", ""}}), "load(\"@"));
  };
  const auto mentions = [&](const RcLine& line) {
    return std::ranges::any_of(line.arguments, [&](const RcWord& word) {
      return absl::StrContains(word.text, repository);
    });
  };
  return IsIdentifier(repository) && !bazel::MayBeDefaultRepository(repository) &&
         !context.loaded.repositories().all().contains(std::string(repository)) &&
         std::ranges::count_if(context.rc.lines(), mentions) == 1 &&
         std::ranges::none_of(context.loaded.files(), names_it);
}

void CheckRcLabel(Context& context, const RcLine& line, const RcOption& option, string_view text,
                  bool fails) {
  const std::string label = context.options.LabelOf(text);
  if (context.loaded.FindDeclared(bazel::HashOfFullLabel(label)) != nullptr) return;
  std::optional<BrokenEdge> broken = JudgeLabel(context, label);
  if (!broken && fails && IsNamedNowhere(context, bazel::SplitLabel(label).repository))
    broken = {BrokenEdge::Kind::kNoRepository, false, label, "WORKSPACE"};
  const bool is_ignored = absl::EndsWith(option.name, "crosstool_top") &&
                          context.input.bazel_version.ResolvesCcToolchains();
  if (!broken || broken->kind == BrokenEdge::Kind::kNoFile || is_ignored) return;
  const Complaint complaint = ComplaintAbout(context, *broken);
  Finding& finding =
      context.Report(fails && broken->is_certain ? Severity::kError : Severity::kWarning, option.at,
                     complaint.message, complaint.help);
  finding.shares_place = true;
  finding.causes = {broken->path};
  finding.diagnostic.flags = FlagsFor(line);
  if (!complaint.meant.empty()) AddCure(finding, option.at, complaint.written, complaint.meant);
}

void CheckRcLabels(Context& context) {
  for (const RcLine& line : context.rc.lines()) {
    if (!bazel::IsRcCommand(line.command)) continue;
    for (const RcOption& option : OptionsOf(line)) {
      for (const auto& [label, fails] : LabelsIn(option))
        CheckRcLabel(context, line, option, label, fails);
    }
  }
}

// Those in attributes are among the broken edges.
void CheckOtherRepositories(Context& context) {
  const bazel::Repositories& repositories = context.loaded.repositories();
  if (repositories.has_other_names) return;
  std::set<string_view> reported;
  const auto check = [&](const std::string& label, const Span& at, Severity severity) {
    const string_view name = bazel::SplitLabel(label).repository;
    if (!repositories.IsUndeclared(name) || !context.loaded.Owns(at.file) ||
        !absl::StrContains(at.file->text(), absl::StrCat("@", name)) ||
        !reported.insert(name).second)
      return;
    const Complaint complaint =
        ComplaintAbout(context, {BrokenEdge::Kind::kNoRepository, true, label});
    Finding& finding = context.Report(severity, at, complaint.message, complaint.help);
    finding.subject = absl::StrCat("@", name);
    finding.causes = {"MODULE.bazel"};
  };
  for (const bazel::Package* package : context.loaded.packages()) {
    if (!package->repository.empty() || package->is_in_download || !package->folder) continue;
    for (const auto& [label, at] : package->foreign_loads) check(label, at, Severity::kError);
    for (const bazel::SelectUse& use : package->selects) {
      if (use.owner.targets.empty()) continue;
      for (const bazel::Branch& branch : use.select.branches)
        check(branch.key, branch.at,
              use.owner.IsOrdinary() ? Severity::kError : Severity::kWarning);
    }
    for (const std::string& name : package->config_names) {
      const bazel::Target& target = *package->targets.at(name);
      if (target.kind != bazel::Target::Kind::kConfigSetting &&
          target.kind != bazel::Target::Kind::kPlatform)
        continue;
      for (const std::string& label : target.labels) check(label, target.at, Severity::kWarning);
    }
  }
}

void ReportNeed(Context& context, const CmakeBuild& build, const UnmetNeed& unmet) {
  using enum cmake::Need::Kind;
  const cmake::Need& need = *unmet.need;
  const bool is_command = need.kind == kCommand;
  const std::string module(is_command ? cmake::ModuleOfCommand(need.name) : "");
  std::string help = "put this under the condition under which it is made";
  if (unmet.maker == nullptr)
    help = unmet.meant.empty() ? "nothing makes it: restore it, or remove this use"
                               : absl::StrCat("did you mean '", unmet.meant, "'?");
  if (!module.empty()) help = absl::StrCat("include(", module, ") must run before it");
  // The linker may find a library of that name.
  const bool is_certain =
      (need.kind != kLibrary || (absl::StrContains(need.name, "::") && !need.is_passed_on)) &&
      unmet.is_certain;
  const Span& command = need.site.command->at;
  Span at = is_command ? Span(command.file, command.begin, command.begin + need.name.size())
                       : build.WhereWritten(need.name, need.site);
  // Where a variable only holds the name of a target that is changed, the use is at fault.
  if (need.kind == kTarget && unmet.maker != nullptr && need.site.caller == nullptr &&
      (at.file != command.file || at.begin < command.begin || at.end > command.end))
    at = command;
  Finding& finding = ReportInCmake(
      context, is_certain ? Severity::kError : Severity::kWarning, at, need.site, unmet.witness,
      absl::StrCat("there is no ",
                   is_command ? "command" : (need.kind == kExportSet ? "export set" : "target"),
                   " ", need.name),
      help);
  if (unmet.maker != nullptr)
    AddNote(finding,
            (unmet.maker->caller != nullptr ? unmet.maker->caller : unmet.maker->command)->at,
            "it is made here");
  if (!unmet.meant.empty()) AddCure(finding, at, is_command ? TextOf(at) : need.name, unmet.meant);
}

void CheckUnknownTarget(Context& context) {
  CheckEdges(context);
  CheckOtherRepositories(context);
  CheckRcLabels(context);
  ForEachCmakeBuild(context, [&](CmakeBuild& build) {
    for (const UnmetNeed& unmet : FindUnmetNeeds(build)) ReportNeed(context, build, unmet);
  });
  context.JoinRepeats();
}

}  // namespace

extern const LintRule kUnknownTarget{
    "unknown-target", "A build uses a target that is not there, or that it may not use",
    "Restore the target, or put its use under the condition under which it is made.",
    CheckUnknownTarget};

}  // namespace tfconfig::lint
