#include <algorithm>

#include "absl/strings/str_cat.h"
#include "emitters/bazel/switches.h"
#include "engine/base/quoting.h"
#include "service/answers/tree_audit.h"
#include "service/server/flags/overruling.h"
#include "service/workspace/build_flags.h"
#include "service/workspace/local_files.h"
#include "service/workspace/tree_fit.h"
#include "service/workspace/tree_state.h"

namespace tfconfig::flags {
namespace {

// An option that a setting or an effect writes.
struct WrittenOption {
  std::string text;
  std::string scope;  // Such as "build:opt". Empty if every build gets it.
  Contribution source;

  bool operator==(const WrittenOption& other) const {
    return text == other.text && scope == other.scope;
  }
};

std::vector<WrittenOption> OptionsOf(const SettingValues& values) {
  std::vector<WrittenOption> options;
  for (const Contribution& source : Contributions(values)) {
    for (const RcTemplate& words : source.inputs->bazel) {
      const std::optional<RcLine> line = BazelLine(values, words);
      if (!line) continue;
      std::string scope =
          line->config.empty() ? line->command : absl::StrCat(line->command, ":", line->config);
      if (scope == "build" || scope == "common") scope.clear();
      for (const std::string& option : OptionsOn(*line)) options.push_back({option, scope, source});
    }
  }
  return options;
}

// For each switch that is to be auto, and that the rc files set.
Words ResetsFor(const Catalogue& catalogue, const Configuration& solution,
                const OptionsInEffect& options) {
  Words resets;
  const auto add = [&](const Words& arguments) {
    const auto is_set = [&](const std::string& one) {
      return options.InPlaceOf(one) && !options.Has(one);
    };
    if (std::ranges::any_of(arguments, is_set)) Append(resets, arguments);
  };
  for (const FeatureId id : catalogue.FeatureOrder()) {
    if (catalogue.features[id].builds.bazel && solution.switches[id] == Switch::kAuto)
      add(ResetArguments(catalogue, catalogue.features[id]));
  }
  for (const Selection* selection : catalogue.CommittedSettings()) {
    if (selection->builds.bazel && SwitchedValue(*selection, solution) == nullptr)
      add(ResetArguments(catalogue, *selection));
  }
  return resets;
}

// The generated targets refuse a build in which a feature has the options of its other side.
const Feature* FeatureWithWrongOptions(const Catalogue& catalogue, const Configuration& solution,
                                       const OptionsInEffect& options) {
  for (FeatureId id = 0; id < catalogue.size(); ++id) {
    const Feature& feature = catalogue.features[id];
    const BazelSide& other = feature.names.Side(!solution.enabled[id]);
    if (!other.options.empty() && options.Has(OptionsMark(catalogue, other, true))) return &feature;
  }
  return nullptr;
}

// A hand-written config may set more than its feature, and a flag takes back only what is known of
// that.
void WarnOfRestOfConfigs(const Project& project, const Configuration& solution,
                         BazelCommand command, const OptionsInEffect& options,
                         Diagnostics& diagnostics) {
  const OptionsInEffect unsaved = project.own_rc->OptionsOf(command);
  Words rest;
  for (FeatureId id = 0; id < project.catalogue.size(); ++id) {
    const BazelSide& other = project.catalogue.features[id].names.Side(!solution.enabled[id]);
    command.arguments = {"--config=" + other.config};
    if (!options.Has(command.arguments[0]) || unsaved.Has(command.arguments[0])) continue;
    for (const std::string& option : project.own_rc->OptionsOf(command).All()) {
      if (!option.starts_with("--config=") && options.Has(option) && !unsaved.Has(option))
        AddOnce(rest, option);
    }
  }
  if (rest.empty()) return;
  // It is placed, since it quotes the rc files.
  diagnostics.Warning("stale-local-file", Place(project.catalogue.local_bazelrc),
                      "the configs that are saved still add " + ShellWords(rest),
                      "saving takes that away");
}

// Hand-written targets know no default, so a value that the rc files have must give way to it.
Words DefaultsFor(const Catalogue& catalogue, const Configuration& solution,
                  const OptionsInEffect& options, const OptionsInEffect& unsaved,
                  Diagnostics& diagnostics) {
  Words words;
  for (const Selection* selection : catalogue.CommittedSettings()) {
    const std::string name = SwitchName(catalogue, *selection) + "=";
    if (!selection->builds.bazel || options.InPlaceOf(name) == unsaved.InPlaceOf(name)) continue;
    if (const std::optional<std::string> text = ValueOf(catalogue, *selection, solution)) {
      words.push_back(ValueArgument(catalogue, *selection, *text));
    } else if (Holds(catalogue, selection->applies.condition, solution)) {
      ReportLeftOver("the saved value of " + selection->name, diagnostics);
    }
  }
  return words;
}

Words ValuesFor(const std::vector<WrittenOption>& wanted, const std::vector<WrittenOption>& saved,
                const OptionsInEffect& options) {
  Words plain;
  for (const WrittenOption& option : wanted) {
    if (option.scope.empty()) plain.push_back(option.text);
  }
  const OptionsInEffect meant(plain);
  Words words;
  for (const WrittenOption& option : wanted) {
    const bool is_new = option.source.is_given || !Contains(saved, option);
    if (!option.scope.empty() || !is_new || !meant.Has(option.text) || options.Has(option.text))
      continue;
    AddOnce(words, option.text);
    const std::string prevailing = options.Prevailing(option.text);
    if (SubjectOfOption(prevailing) != SubjectOfOption(option.text)) AddOnce(words, prevailing);
  }
  return words;
}

// A flag cannot change what a config or another command stands for.
void WarnOfOtherScopes(const std::vector<WrittenOption>& wanted,
                       const std::vector<WrittenOption>& saved, const OptionsInEffect& options,
                       Diagnostics& diagnostics) {
  Words authors;
  Words scopes;
  for (const WrittenOption& option : wanted) {
    if (option.scope.empty() || Contains(saved, option) || options.Has(option.text)) continue;
    AddOnce(authors, option.source.author);
    AddOnce(scopes, option.scope);
  }
  if (scopes.empty()) return;
  diagnostics.Warning("cannot-express", {},
                      absl::StrCat("no flag gives the lines for ", ListInWords(scopes),
                                   " that come from ", ListInWords(authors)),
                      "saving writes them");
}

}  // namespace

Words ForBazel(const Goal& goal, Diagnostics& diagnostics) {
  const Project& project = goal.project;
  const Catalogue& catalogue = project.catalogue;
  const Workspace& workspace = project.workspace;
  Words words = BuildFlags(project).ForBazel(goal.solution, diagnostics);
  const bool is_imported =
      WorkspaceRc(workspace.host(), workspace.root(), {}).Includes(catalogue.local_bazelrc);
  const auto rc =
      ReadOwnRc(project, is_imported ? ReadLocalFile(project, catalogue.local_bazelrc) : "");
  BazelCommand command = CommandFor(project, *rc, goal.solution.platform);
  const auto add = [&](const Words& more) {
    Append(words, more);
    command.arguments = words;
    return rc->OptionsOf(command);
  };
  OptionsInEffect options = add({});
  if (project.own_rc == nullptr) {
    options = add(ResetsFor(catalogue, goal.solution, options));
    if (const Feature* feature = FeatureWithWrongOptions(catalogue, goal.solution, options))
      ReportLeftOver("the options that the rc files give for " + feature->name, diagnostics);
    if (const Output* configs = catalogue.FindOutput(OutputKind::kBazelrc);
        configs != nullptr && !words.empty())
      NoteIfNotImported(workspace, "import", configs->path, diagnostics);
  } else {
    options = add(CorrectionsFor(catalogue, goal.solution, *rc, command));
    options = add(DefaultsFor(catalogue, goal.solution, options, project.own_rc->OptionsOf(command),
                              diagnostics));
  }

  const std::vector<WrittenOption> wanted = OptionsOf(goal.values);
  const std::vector<WrittenOption> saved = OptionsOf(goal.saved_values);
  options = add(ValuesFor(wanted, saved, options));
  for (const WrittenOption& option : saved) {
    if (is_imported && option.scope.empty() && options.Has(option.text) &&
        !Contains(wanted, option))
      ReportLeftOver("the saved value of " + option.source.author, diagnostics);
  }
  if (diagnostics.error_count() > 0) return words;
  WarnOfOtherScopes(wanted, saved, options, diagnostics);
  if (project.own_rc == nullptr) return words;
  WarnOfRestOfConfigs(project, goal.solution, command, options, diagnostics);
  AuditTargets(project, goal.solution, options, diagnostics);
  return words;
}

}  // namespace tfconfig::flags
