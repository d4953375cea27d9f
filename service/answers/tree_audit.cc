#include "service/answers/tree_audit.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "engine/checkout/own_targets.h"
#include "service/answers/refusal.h"
#include "service/workspace/local_bazelrc.h"
#include "service/workspace/tree_fit.h"
#include "service/workspace/tree_state.h"

namespace tfconfig {
namespace {

constexpr size_t kSelectsShown = 3;

// The model expands configs itself, without the local file.
std::vector<std::string> WithoutConfigs(const OptionsInEffect& options) {
  std::vector<std::string> all = options.All();
  std::erase_if(all, [](const std::string& one) { return absl::StartsWith(one, "--config="); });
  return all;
}

class TargetAuditor {
 public:
  TargetAuditor(const Project& project, const Configuration& solution, OptionsInEffect planned,
                Diagnostics& diagnostics)
      : project_(project),
        catalogue_(project_.catalogue),
        solution_(solution),
        usual_(
            project_.own_rc->OptionsOf(CommandFor(project_, *project_.own_rc, solution.platform))),
        planned_(std::move(planned)),
        diagnostics_(diagnostics) {}

  void Run() {
    const std::vector<FeatureId> switched = SwitchedFeatures();
    if (switched.empty()) return;
    const std::optional<BazelVersion> version = project_.NamedBazel();
    OwnTargets targets(project_.workspace.host(),
                       {.root = project_.workspace.root(),
                        .version = project_.TargetBazel(),
                        .catalogue = &catalogue_,
                        .is_version_stated = version.has_value()},
                       solution_.platform);
    for (const FeatureId id : switched) CheckEffect(id, targets);
    CheckSelects(switched, targets);
  }

 private:
  // Those that the user changes with a define, as that is what selects can be seen to test.
  std::vector<FeatureId> SwitchedFeatures() const {
    std::vector<FeatureId> switched;
    for (const FeatureId id : catalogue_.FeatureOrder()) {
      const Feature& feature = catalogue_.features[id];
      const std::optional<TreeState> before = StateIn(catalogue_, feature, usual_);
      const bool is_on = solution_.enabled[id];
      const bool is_asked = solution_.switches[id] != Switch::kAuto;
      if (!is_asked || !before || !Holds(catalogue_, feature.meaning.fits_platform, solution_))
        continue;
      if (before->is_on == is_on && (is_on || feature.component.empty())) continue;
      if (std::ranges::any_of(CorrectionFor(catalogue_, feature, !is_on, planned_),
                              [](const std::string& one) { return !DefineIn(one).empty(); })) {
        switched.push_back(id);
      }
    }
    return switched;
  }

  static std::string DefineIn(const std::string& option) {
    const std::string subject = SubjectOfOption(option);
    string_view name = subject;
    return absl::ConsumePrefix(&name, "--define=") ? std::string(name) : "";
  }

  std::vector<std::string> WithOtherState(FeatureId id) const {
    std::vector<std::string> options = WithoutConfigs(planned_);
    Append(options,
           CorrectionFor(catalogue_, catalogue_.features[id], !solution_.enabled[id], planned_));
    return options;
  }

  std::string Refusal(FeatureId id) const {
    return absl::StrCat(catalogue_.features[id].name, " cannot be ",
                        solution_.enabled[id] ? "on" : "off", " in this checkout");
  }

  void CheckEffect(FeatureId id, OwnTargets& targets) {
    const Feature& feature = catalogue_.features[id];
    const bool is_on = solution_.enabled[id];
    const std::string option = OptionInTree(catalogue_, feature, is_on).value_or("");
    const std::string help = "leave the request out, since it would change nothing";
    if (!is_on && !feature.component.empty()) {
      if (const std::optional<Span> user = targets.StaysLinked(
              feature.component, WithOtherState(id), WithoutConfigs(planned_))) {
        diagnostics_.Error(
            "no-effect", *user,
            absl::StrCat(Refusal(id), ": ", feature.component, " is linked with ", option, " too"),
            help);
        return;
      }
    }
    // A project's own catalogue may be ahead of its BUILD files.
    if (const std::string define = DefineIn(option);
        project_.is_built_in() && !define.empty() && targets.Ignores(define, IsInRc(option))) {
      diagnostics_.Error("no-effect", {},
                         absl::StrCat(Refusal(id), ": no select depends on ", define), help);
    }
  }

  bool IsInRc(const std::string& option) const {
    return std::ranges::any_of(project_.own_rc->files().lines(), [&](const RcLine& line) {
      return Contains(OptionsOn(line), SubjectOfOption(option), SubjectOfOption);
    });
  }

  std::vector<std::string> Goals() const {
    if (!project_.built_in) return {};
    const PlatformTable& table = catalogue_.platforms;
    const bool is_cross =
        table.SystemOf(solution_.platform).built_on != table.OsName(solution_.platform);
    return is_cross ? project_.built_in->mobile_goals : project_.built_in->goals;
  }

  void CheckSelects(const std::vector<FeatureId>& switched, OwnTargets& targets) {
    const std::vector<OwnTargets::Fault> faults =
        targets.NewFaults(WithoutConfigs(usual_), WithoutConfigs(planned_), Goals());
    if (faults.empty()) return;
    const OwnTargets::Fault& first = faults[0];
    std::vector<std::string> causes;
    for (const FeatureId id : switched) {
      if (!targets.Remains(first, WithOtherState(id)))
        causes.push_back(
            absl::StrCat(catalogue_.features[id].name, solution_.enabled[id] ? " on" : " off"));
    }
    Diagnostic found{first.stops_goal ? Severity::kError : Severity::kWarning, "broken-select",
                     first.remark.place,
                     absl::StrCat("with ", causes.empty() ? "these requests" : ListInWords(causes),
                                  ", Bazel stops here: ", first.remark.message),
                     first.stops_goal
                         ? "change the request, or mend the select; `tfconfig lint` says more"
                         : "the usual packages do not need that target, but `//...` does"};
    for (size_t i = 1; i < std::min(faults.size(), kSelectsShown); ++i) {
      if (faults[i].remark.place.line != first.remark.place.line)
        found.related.push_back(faults[i].remark);
    }
    diagnostics_.Add(std::move(found));
  }

  const Project& project_;
  const Catalogue& catalogue_;
  const Configuration& solution_;
  OptionsInEffect usual_;
  OptionsInEffect planned_;
  Diagnostics& diagnostics_;
};

}  // namespace

void WarnOfBrokenLines(const Question& question, Diagnostics& diagnostics) {
  const Project& project = question.project;
  if (!project.is_checkout()) return;
  const WorkspaceRc& rc =
      (question.is_of_foreign_rc ? project.foreign_rc : project.own_rc)->files();
  rc.ReportMisreadFiles(Severity::kWarning, diagnostics);
  const auto warn = [&](const RcWord& word, const std::string& message) {
    diagnostics.Warning("bad-rc-line", word.at, "Bazel stops here, since " + message, "");
  };
  for (const WorkspaceRc::BadImport& bad : rc.bad_imports()) {
    if (bad.path.text != project.catalogue.local_bazelrc)
      warn(bad.path, Printable(bad.path.text) + (bad.is_loop ? " imports itself" : " is missing"));
  }
  for (const RcLine* line : rc.LinesNamed("")) {
    if (line->command != "build" && line->command != "common") continue;
    for (const RcWord& named : ConfigsNamedIn(line->arguments)) {
      const std::optional<std::string> undefined = rc.UndefinedConfig(named.text);
      // The local file defines `opt`.
      if (undefined && *undefined != "opt")
        warn(named, "no rc file of the checkout defines the config " + Printable(*undefined));
    }
  }
}

void WarnOfUnwrittenDefaults(const Question& question, const Configuration& solution,
                             Diagnostics& diagnostics) {
  const Project& project = question.project;
  if (!project.is_checkout()) return;
  const OptionsInEffect options =
      project.own_rc->OptionsOf(CommandFor(project, *project.own_rc, solution.platform));
  std::vector<std::string> states;
  for (const auto& [id, state] : Disagreements(project.catalogue, solution, options))
    states.push_back(project.catalogue.features[id].name + (state.is_on ? " on" : " off"));
  if (states.empty()) return;
  diagnostics.Warning("stale-local-file", {},
                      "builds do not see this configuration yet: Bazel has " + ListInWords(states),
                      absl::StrCat("run `", CommandLine(question.context, "configure", {}), "`"));
}

void AuditTargets(const Project& project, const Configuration& solution, OptionsInEffect options,
                  Diagnostics& diagnostics) {
  TargetAuditor(project, solution, std::move(options), diagnostics).Run();
}

bool AuditTree(const Question& question, const Configuration& solution, const SettingValues& values,
               Diagnostics& diagnostics) {
  if (question.project.own_rc == nullptr || question.is_of_foreign_rc) return true;
  const int earlier_errors = diagnostics.error_count();
  Diagnostics unwritable;  // Saving reports these.
  LocalBazelrc planned =
      PlanLocalBazelrc(question.project, question.requests, solution, values, unwritable);
  if (unwritable.error_count() > 0) return true;
  for (Diagnostic& misfit : planned.misfits) diagnostics.Add(std::move(misfit));
  if (diagnostics.error_count() > earlier_errors) return false;
  const Project& project = question.project;
  const BazelCommand command = CommandFor(project, *project.own_rc, solution.platform);
  AuditTargets(project, solution, ReadOwnRc(project, planned.text)->OptionsOf(command),
               diagnostics);
  return diagnostics.error_count() == earlier_errors;
}

}  // namespace tfconfig
