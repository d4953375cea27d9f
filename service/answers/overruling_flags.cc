#include "service/answers/overruling_flags.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "emitters/bazel/switches.h"
#include "emitters/cmake/variables.h"
#include "emitters/local_files.h"
#include "engine/base/generated_text.h"
#include "engine/base/quoting.h"
#include "engine/configure/build_inputs.h"
#include "service/answers/implied_requests.h"
#include "service/answers/tree_audit.h"
#include "service/workspace/build_flags.h"
#include "service/workspace/local_files.h"
#include "service/workspace/tree_fit.h"
#include "service/workspace/tree_state.h"

namespace tfconfig {
namespace {

using Words = std::vector<std::string>;

std::string ReadOrEmpty(const Project& project, string_view path) {
  Diagnostics ignored;  // The commands that write it report a file that cannot be read.
  return project.workspace.Read(path, ignored).value_or("");
}

void ReportLeftOver(const std::string& what, Diagnostics& diagnostics) {
  diagnostics.Error("cannot-express", {}, "no flag takes back " + what,
                    "save this configuration instead");
}

// An option or a variable that a setting or an effect gives to every build.
struct Input {
  std::string name;  // Empty for a Bazel option.
  std::string text;
  Contribution source;
};

std::vector<Input> InputsOf(const SettingValues& values, BuildSystem build) {
  std::vector<Input> inputs;
  for (const Contribution& source : Contributions(values)) {
    if (build == BuildSystem::kCmake) {
      for (const auto& [name, text] : CmakeVariables(values, *source.inputs)) {
        std::erase_if(inputs,
                      [&given = name](const Input& earlier) { return earlier.name == given; });
        inputs.push_back({name, text, source});
      }
      continue;
    }
    for (const RcTemplate& words : source.inputs->bazel) {
      const std::optional<RcLine> line = BazelLine(values, words);
      if (!line || !line->config.empty() || (line->command != "build" && line->command != "common"))
        continue;
      for (const std::string& option : OptionsOn(*line)) inputs.push_back({"", option, source});
    }
  }
  return inputs;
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

SettingValues QuietlyRecalled(const Project& project, const SavedRequests& saved,
                              const Configuration& solution, const TriedValues& tried = {}) {
  Diagnostics ignored;  // `list` and `check` report a faulty value.
  return RecallSettings(project, saved, solution, ignored, tried);
}

}  // namespace

OverrulingFlags::OverrulingFlags(const Question& question, const Configuration& solution,
                                 const SavedRequests& saved)
    : project_(question.project),
      catalogue_(project_.catalogue),
      solution_(solution),
      saved_(saved),
      values_(QuietlyRecalled(project_, question.saved, solution, question.tried)),
      saved_values_(QuietlyRecalled(project_, saved, solution)) {}

bool OverrulingFlags::Has(BuildSystem build) const {
  if (build == BuildSystem::kBazel) return HasLocalBazelrc(catalogue_);
  const Output* module = catalogue_.FindOutput(OutputKind::kCmake);
  return module != nullptr && (!project_.is_checkout() || project_.workspace.HasFile(module->path));
}

std::string OverrulingFlags::For(BuildSystem build, Diagnostics& diagnostics) const {
  if (!Has(build)) return "";
  Diagnostics faults;
  const Words words = build == BuildSystem::kBazel ? ForBazel(faults) : ForCmake(faults);
  for (Diagnostic& fault : faults.Sorted()) {
    fault.subject = std::string(KeyOf(build));
    diagnostics.Add(std::move(fault));
  }
  return faults.error_count() > 0 ? "" : ShellWords(words);
}

Words OverrulingFlags::ForBazel(Diagnostics& diagnostics) const {
  Words words = BuildFlags(project_).ForBazel(solution_, diagnostics);
  const Workspace& workspace = project_.workspace;
  const bool is_imported =
      WorkspaceRc(workspace.host(), workspace.root(), {}).Includes(catalogue_.local_bazelrc);
  const auto rc =
      ReadOwnRc(project_, is_imported ? ReadOrEmpty(project_, catalogue_.local_bazelrc) : "");
  BazelCommand command = CommandFor(project_, *rc, solution_.platform);
  const auto in_effect = [&] {
    command.arguments = words;
    return rc->OptionsOf(command);
  };
  if (project_.own_rc == nullptr) {
    Append(words, ResetsFor(catalogue_, solution_, in_effect()));
    if (const Feature* feature = FeatureWithWrongOptions(catalogue_, solution_, in_effect()))
      ReportLeftOver("the options that the rc files give for " + feature->name, diagnostics);
  } else {
    const OptionsInEffect options = in_effect();
    for (const auto& [id, state] : Disagreements(catalogue_, solution_, options))
      Append(words, CorrectionFor(catalogue_, catalogue_.features[id], !state.is_on, options));
  }

  const std::vector<Input> wanted = InputsOf(values_, BuildSystem::kBazel);
  const std::vector<Input> saved = InputsOf(saved_values_, BuildSystem::kBazel);
  const OptionsInEffect meant(Mapped(wanted, &Input::text));
  const OptionsInEffect before = in_effect();
  for (const Input& input : wanted) {
    const bool is_new = input.source.is_given || !Contains(saved, input.text, &Input::text);
    if (!is_new || !meant.Has(input.text) || before.Has(input.text)) continue;
    AddOnce(words, input.text);
    // --repo_env beats --action_env, wherever that stands.
    const std::string rival = SubjectOfOption(before.InPlaceOf(input.text).value_or(input.text));
    if (rival != SubjectOfOption(input.text))
      AddOnce(words, absl::StrCat(rival, "=", ValueOfOption(input.text)));
  }
  const OptionsInEffect after = in_effect();
  for (const Input& input : saved) {
    if (is_imported && after.Has(input.text) && !Contains(wanted, input.text, &Input::text))
      ReportLeftOver("the saved value of " + input.source.author, diagnostics);
  }
  if (project_.own_rc == nullptr || diagnostics.error_count() > 0) return words;
  WarnOfRestOfConfigs(project_, solution_, command, after, diagnostics);
  AuditTargets(project_, solution_, after, diagnostics);
  return words;
}

Words OverrulingFlags::ForCmake(Diagnostics& diagnostics) const {
  Words words = BuildFlags(project_).ForCmake(solution_);
  const std::string file = ReadOrEmpty(project_, kLocalCmakeFile);
  Diagnostics ignored;
  const api::Context context;
  Question of_saved{project_, saved_, context, saved_.For(catalogue_),
                    project_.DefaultPlatform(saved_, ignored).value_or(solution_.platform)};
  AddImpliedRequests(of_saved);
  const Configuration saved = SolveOrEvaluate(of_saved);
  const bool is_current =
      file == WithLineEndsOf(file, EmitLocalCmake(saved, QuietlyRecalled(project_, saved_, saved)));
  if (!file.empty()) {
    // A build folder that is told to ignore the file does so for good, so that is the last resort.
    const auto entries = is_current ? EntriesAgainst(catalogue_, saved, solution_) : std::nullopt;
    Append(words, entries.value_or(Words{absl::StrCat("-D", kIgnoreSavedVariable, "=ON")}));
  }

  const std::vector<Input> wanted = InputsOf(values_, BuildSystem::kCmake);
  const std::vector<Input> written =
      InputsOf(QuietlyRecalled(project_, saved_, saved), BuildSystem::kCmake);
  const auto is_local = [&](const Input& input) {
    return !Contains(catalogue_.CommittedSettings(), input.name, &Selection::cmake);
  };
  for (const Input& input : wanted) {
    const auto old = std::ranges::find(written, input.name, &Input::name);
    const bool differs = old != written.end() && old->text != input.text;
    const bool is_missing = input.source.is_given && (!is_current || old == written.end());
    if (is_local(input) && (differs || is_missing))
      words.push_back(absl::StrCat("-D", input.name, "=", input.text));
  }
  for (const Input& input : InputsOf(saved_values_, BuildSystem::kCmake)) {
    if (is_local(input) && !file.empty() && Contains(written, input.name, &Input::name) &&
        !Contains(wanted, input.name, &Input::name)) {
      ReportLeftOver("the saved value of " + input.source.author, diagnostics);
    }
  }
  return words;
}

}  // namespace tfconfig
