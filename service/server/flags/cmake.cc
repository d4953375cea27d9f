#include <map>

#include "absl/strings/str_cat.h"
#include "emitters/cmake/variables.h"
#include "emitters/local_files.h"
#include "engine/base/generated_text.h"
#include "engine/solver/in_one_build.h"
#include "service/answers/implied_requests.h"
#include "service/server/flags/overruling.h"
#include "service/workspace/build_flags.h"

namespace tfconfig::flags {
namespace {

// Those of local settings and effects.
std::map<std::string, WrittenVariable> VariablesOf(const SettingValues& values) {
  auto variables = AllCmakeVariables(values);
  for (const Selection* selection : values.catalogue().CommittedSettings()) {
    if (selection->builds.cmake) variables.erase(selection->cmake);
  }
  return variables;
}

// A -D for each option that would else follow its saved switch to another value. Empty if one is to
// have no value, which -D cannot say.
std::optional<Words> EntriesAgainst(const Catalogue& catalogue, const Configuration& saved,
                                    const Configuration& solution) {
  Words words;
  for (const FeatureId id : catalogue.FeatureOrder()) {
    const Feature& feature = catalogue.features[id];
    const bool on = solution.enabled[id];
    if (feature.builds.cmake && solution.switches[id] == Switch::kAuto &&
        saved.switches[id] == SwitchTo(!on))
      words.push_back(absl::StrCat("-D", feature.names.cmake, on ? "=ON" : "=OFF"));
  }
  for (const Selection* selection : catalogue.CommittedSettings()) {
    const Selection::Value* old = SwitchedValue(*selection, saved);
    if (!selection->builds.cmake || old == nullptr ||
        SwitchedValue(*selection, solution) != nullptr ||
        !Holds(catalogue, selection->applies.condition, solution)) {
      continue;
    }
    const std::optional<std::string> text = ValueOf(catalogue, *selection, solution);
    if (text == GivenText(*old, saved)) continue;
    if (!text || selection->type == SettingType::kLabel) return std::nullopt;
    words.push_back(
        absl::StrCat("-D", selection->cmake, "=", selection->Spelled(BuildSystem::kCmake, *text)));
  }
  return words;
}

}  // namespace

Words ForCmake(const Goal& goal, Diagnostics& diagnostics) {
  const Project& project = goal.project;
  const Catalogue& catalogue = project.catalogue;
  Diagnostics ignored;
  const api::Context context;
  Question as_saved{project, goal.saved, context, goal.saved.For(catalogue),
                    project.DefaultPlatform(goal.saved, ignored).value_or(goal.solution.platform)};
  AddImpliedRequests(as_saved);
  const SettingValues saved_values =
      RecallSettings(project, goal.saved, SolveOrEvaluate(as_saved), ignored);
  const Configuration saved =
      SolvedForBuild(catalogue, as_saved.requests, saved_values.solution(), BuildSystem::kCmake);
  const std::string file = ReadLocalFile(project, kLocalCmakeFile);
  const bool is_current = file == WithLineEndsOf(file, EmitLocalCmake(saved, saved_values));

  Words words = BuildFlags(project).ForCmake(goal.solution);
  if (!file.empty()) {
    // A build folder that is told to ignore the file does so for good, so that is the last resort.
    const auto entries =
        is_current ? EntriesAgainst(catalogue, saved, goal.solution) : std::nullopt;
    Append(words, entries.value_or(Words{absl::StrCat("-D", kIgnoreSavedVariable, "=ON")}));
  }
  const auto wanted = VariablesOf(goal.values);
  const auto written = VariablesOf(saved_values);
  for (const auto& [name, variable] : wanted) {
    const bool differs = written.contains(name) && written.at(name).text != variable.text;
    const bool is_missing = variable.source.is_given && (!is_current || !written.contains(name));
    if (differs || is_missing) words.push_back(absl::StrCat("-D", name, "=", variable.text));
  }
  for (const auto& [name, variable] : VariablesOf(goal.saved_values)) {
    if (!file.empty() && written.contains(name) && !wanted.contains(name))
      ReportLeftOver("the saved value of " + variable.source.author, diagnostics);
  }
  return words;
}

}  // namespace tfconfig::flags
