#include "service/server/flags/flags.h"

#include "absl/strings/str_cat.h"
#include "engine/base/quoting.h"
#include "engine/solver/in_one_build.h"
#include "service/server/flags/overruling.h"
#include "service/workspace/local_files.h"

namespace tfconfig {
namespace flags {

std::string ReadLocalFile(const Project& project, string_view path) {
  Diagnostics ignored;
  return project.workspace.Read(path, ignored).value_or("");
}

void ReportLeftOver(const std::string& what, Diagnostics& diagnostics) {
  diagnostics.Error("cannot-express", {}, "no flag takes back " + what,
                    "save this configuration instead");
}

}  // namespace flags
namespace {

void WarnOfImpossibleProbes(const Catalogue& catalogue, const Configuration& wanted,
                            const Configuration& possible, BuildSystem build,
                            Diagnostics& diagnostics) {
  std::vector<std::string> probes;
  for (const Probe& probe : catalogue.probes) {
    if (possible.enabled[probe.atom] != wanted.enabled[probe.atom])
      probes.push_back(catalogue.atom(probe.atom).name);
  }
  if (probes.empty()) return;
  bool has_more_switches = false;
  for (AtomId id = 0; id < catalogue.atom_count(); ++id) {
    has_more_switches |= !catalogue.IsAssumed(id) && catalogue.atom(id).builds[build] &&
                         possible.switches[id] != wanted.switches[id];
  }
  std::vector<std::string> states;
  for (FeatureId id = 0; id < catalogue.size(); ++id) {
    if (catalogue.features[id].builds[build] && possible.enabled[id] != wanted.enabled[id])
      states.push_back(catalogue.features[id].name + (possible.enabled[id] ? " on" : " off"));
  }
  for (const Selection* selection : catalogue.CommittedSettings()) {
    const std::optional<std::string> value = ValueOf(catalogue, *selection, possible);
    if (selection->builds[build] && value != ValueOf(catalogue, *selection, wanted))
      states.push_back(value ? absl::StrCat(selection->name, "=", *value)
                             : "no " + selection->name);
  }
  const std::string cause = absl::StrCat("this build never has ", ListInWords(probes, "or"));
  const std::string help = "assume false to see its own configuration";
  if (!states.empty()) {
    diagnostics.Warning("cannot-express", {},
                        absl::StrCat(cause, ", so it gets ", ListInWords(states)), help);
  } else if (has_more_switches) {
    diagnostics.Note("cannot-express", {}, cause + ", which some of these flags make up for", help);
  }
}

}  // namespace

bool HasBuild(const Project& project, BuildSystem build) {
  if (build == BuildSystem::kBazel) return HasLocalBazelrc(project.catalogue);
  const Output* module = project.catalogue.FindOutput(OutputKind::kCmake);
  return module != nullptr && (!project.is_checkout() || project.workspace.HasFile(module->path));
}

std::string OverrulingFlags(BuildSystem build, const Question& question,
                            const Configuration& solution, const SavedRequests& saved,
                            Diagnostics& diagnostics) {
  const Project& project = question.project;
  const Catalogue& catalogue = project.catalogue;
  Diagnostics ignored;  // `list` and `check` report a faulty value.
  const flags::Goal goal{
      project, saved,
      AsFarAsPossible(catalogue, WithProbesPinned(catalogue, solution, build), build),
      RecallSettings(project, question.saved, solution, ignored, question.tried),
      RecallSettings(project, saved, solution, ignored)};
  Diagnostics own;
  WarnOfImpossibleProbes(catalogue, solution, goal.solution, build, own);
  const flags::Words words =
      (build == BuildSystem::kBazel ? flags::ForBazel : flags::ForCmake)(goal, own);
  for (Diagnostic& diagnostic : own.Sorted()) {
    diagnostic.subject = std::string(KeyOf(build));
    diagnostics.Add(std::move(diagnostic));
  }
  return own.error_count() > 0 ? "" : ShellWords(words);
}

}  // namespace tfconfig
