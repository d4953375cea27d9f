#include "service/answers/question.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "engine/base/suggestions.h"
#include "engine/solver/solve.h"
#include "service/answers/implied_requests.h"
#include "service/api/outcome.h"

namespace tfconfig {
namespace {

const Profile* FindProfile(const Catalogue& catalogue, const std::string& name,
                           Diagnostics& diagnostics) {
  const auto found = std::ranges::find(catalogue.profiles, name, &Profile::name);
  if (found != catalogue.profiles.end()) return &*found;
  std::vector<std::string> names = Mapped(catalogue.profiles, &Profile::name);
  diagnostics.Error("unknown-name", {}, absl::StrCat("unknown profile '", name, "'"),
                    DidYouMean(name, names, "`tfconfig list` shows the catalogue's profiles"));
  return nullptr;
}

void AddWhatIf(const api::WhatIf& what_if, Question& question, Diagnostics& diagnostics) {
  for (const bool enable : {true, false}) {
    for (const std::string& name : enable ? what_if.enable() : what_if.disable()) {
      const std::optional<FeatureId> feature =
          question.project.FindRequested(name, enable, diagnostics);
      const auto is_same = [&](const Request& request) {
        return request.origin == Request::Origin::kCommandLine && request.atom == feature;
      };
      const auto earlier = std::ranges::find_if(question.requests, is_same);
      if (earlier == question.requests.end()) {
        if (feature) question.requests.push_back({*feature, enable});
      } else if (earlier->enable != enable) {
        UsageError(diagnostics, absl::StrCat(name, " is given to both --enable and --disable"),
                   "keep one of the two");
      }
    }
  }
  const Assignments assignments = ReadAssignments(question.project, what_if.set(), diagnostics);
  for (const auto& [id, given] : assignments) {
    const Setting& setting = question.project.catalogue.settings.all[id];
    if (setting.selection) continue;
    UsageError(
        diagnostics,
        absl::StrCat(setting.name, " is not in the committed files, so no feature depends on it"),
        "`tfconfig configure --dry-run` tries a value for it");
  }
  AddValueRequests(assignments, question);
  for (const std::string& word : what_if.assume()) {
    if (auto request = question.project.FindAssumption(word, diagnostics))
      question.requests.push_back(*std::move(request));
  }
}

void DescribeProbes(const Catalogue& catalogue, const Configuration& configuration,
                    const Explainer& explainer, const std::vector<int>& in_effect,
                    api::Report& report) {
  for (const AtomId id : catalogue.AssumedAtoms()) {
    const Atom& atom = catalogue.atom(id);
    if (atom.name == kOtherCompiler) continue;
    api::Probe& probe = *report.add_probes();
    probe.set_name(atom.name);
    probe.set_holds(configuration.enabled[id]);
    probe.set_reason(explainer.Summary(id));
    probe.set_help(atom.help);
    probe.set_requested(in_effect[id] != kNoRequest);
    probe.set_is_compiler(atom.is_value());
    const auto tests_in = [&](BuildSystem build) {
      return atom.is_value() ? "the compiler's family"
                             : catalogue.probes[atom.owner].TestsIn(build);
    };
    probe.set_bazel(tests_in(BuildSystem::kBazel));
    probe.set_cmake(tests_in(BuildSystem::kCmake));
  }
}

}  // namespace

std::optional<Question> ReadQuestion(const ProjectWithRequests& opened, const api::Context& context,
                                     const api::WhatIf& what_if, bool allows_all,
                                     Diagnostics& diagnostics) {
  const int earlier_errors = diagnostics.error_count();
  const Project& project = opened.project;
  Question question{project, opened.saved, context};
  std::string platform_name = context.platform();
  if (what_if.profile().empty()) {
    question.requests = opened.saved.For(project.catalogue);
    opened.saved.WarnOfUnknown(project.catalogue, {}, diagnostics);
    for (const Setting& setting : project.catalogue.settings.all) {
      if (setting.selection) SavedValue(project, opened.saved, setting, diagnostics);
    }
  } else if (const Profile* profile =
                 FindProfile(project.catalogue, what_if.profile(), diagnostics)) {
    question.requests = RequestsOf(*profile);
    if (platform_name.empty()) platform_name = profile->platform;
  }
  AddWhatIf(what_if, question, diagnostics);

  std::optional<Platform> platform = project.HostPlatform();
  if (platform_name.empty()) {
    platform = project.DefaultPlatform(opened.saved, diagnostics);
  } else if (!allows_all || !IsAllPlatforms(platform_name)) {
    platform = project.FindPlatform(platform_name, {}, diagnostics);
  }
  if (diagnostics.error_count() > earlier_errors) return std::nullopt;
  question.platform = *platform;
  AddImpliedRequests(question);
  return question;
}

void WarnIfUnsupported(const Question& question, Diagnostics& diagnostics) {
  const Catalogue& catalogue = question.project.catalogue;
  if (Holds(catalogue, catalogue.supported.condition, {question.platform})) return;
  diagnostics.Warning(
      "unsupported-platform", catalogue.supported.location,
      absl::StrCat(catalogue.platforms.NameOf(question.platform), " is not a supported platform"),
      "the switches may hold, but the project does not expect to build there");
}

Configuration SolveOrEvaluate(const Question& question) {
  const Catalogue& catalogue = question.project.catalogue;
  if (auto solution = Solve(catalogue, question.platform, question.requests)) {
    return *std::move(solution);
  }
  return EvaluateRequests(catalogue, question.platform, question.requests);
}

void DescribeFeatures(const Question& question, const Configuration& configuration, Survey& survey,
                      api::Report& report) {
  const Catalogue& catalogue = question.project.catalogue;
  const Explainer explainer(catalogue, question.requests, configuration, &survey);
  const std::vector<int> in_effect = RequestsInEffect(catalogue, question.requests);
  report.set_project(catalogue.project);
  report.set_platform(catalogue.platforms.NameOf(question.platform));
  for (FeatureId id = 0; id < catalogue.size(); ++id) {
    api::Feature& feature = *report.add_features();
    feature.set_name(catalogue.features[id].name);
    feature.set_enabled(explainer.IsOn(id));
    feature.set_switch_(std::string(NameOf(configuration.switches[id])));
    feature.set_reason(explainer.Summary(id));
    feature.set_available(survey.IsAvailable(id, question.platform));
    feature.set_requested(in_effect[id] != kNoRequest &&
                          !question.requests[in_effect[id]].is_implied());
  }
  DescribeProbes(catalogue, configuration, explainer, in_effect, report);
}

void DescribeCommittedSettings(const Question& question, const Configuration& configuration,
                               google::protobuf::RepeatedPtrField<api::Setting>& settings) {
  const Catalogue& catalogue = question.project.catalogue;
  if (catalogue.selections.empty()) return;
  const Explainer explainer(catalogue, question.requests, configuration);
  const std::vector<int> in_effect = RequestsInEffect(catalogue, question.requests);
  for (const Selection* selection : catalogue.CommittedSettings()) {
    const std::optional<std::string> value = ValueOf(catalogue, *selection, configuration);
    api::Setting& setting = *settings.Add();
    setting.set_name(selection->name);
    setting.set_value(value.value_or(""));
    setting.set_reason(Printable(explainer.Summary(selection->values[0].atom)));
    setting.set_applies(Holds(catalogue, selection->applies.condition, configuration));
    if (!value) continue;
    const Selection::Value* switched = SwitchedValue(*selection, configuration);
    const int index = switched == nullptr ? kNoRequest : in_effect[switched->atom];
    setting.set_source(switched == nullptr ? api::Setting::default_ : api::Setting::solver);
    if (index != kNoRequest && question.tried.contains(*selection->setting))
      setting.set_source(api::Setting::command_line);
    if (index != kNoRequest && question.requests[index].origin == Request::Origin::kSaved)
      setting.set_source(question.requests[index].author.empty() ? api::Setting::saved
                                                                 : api::Setting::environment);
  }
}

void DescribeChoices(const Question& question, const Configuration& configuration, Survey& survey,
                     api::Report& report) {
  const Catalogue& catalogue = question.project.catalogue;
  if (catalogue.selections.empty()) return;
  const Explainer explainer(catalogue, question.requests, configuration, &survey);
  const std::vector<int> in_effect = RequestsInEffect(catalogue, question.requests);
  for (api::Setting& setting : *report.mutable_settings()) {
    const Selection* selection =
        catalogue.SelectionOfSetting(*catalogue.settings.Find(setting.name()));
    if (selection == nullptr || !selection->is_choice()) continue;
    for (const Selection::Value& value : selection->values) {
      api::Feature& choice = *setting.add_choices();
      choice.set_name(value.text);
      choice.set_enabled(explainer.IsOn(value.atom));
      choice.set_switch_(std::string(NameOf(configuration.switches[value.atom])));
      choice.set_reason(Printable(explainer.SummaryOfChoice(value.atom)));
      choice.set_available(survey.IsAvailable(value.atom, question.platform));
      choice.set_requested(in_effect[value.atom] != kNoRequest);
    }
  }
}

void AddValueRequests(const Assignments& assignments, Question& question) {
  for (const auto& [id, given] : assignments) {
    if (auto request = RequestForValue(question.project.catalogue, id, given.value))
      question.requests.push_back(*std::move(request));
  }
}

void AddStep(const Step& step, google::protobuf::RepeatedPtrField<api::Step>& steps) {
  api::Step& added = *steps.Add();
  added.set_text(step.text);
  added.set_depth(step.depth);
  if (step.location.file != nullptr) added.set_file(Printable(step.location.file->name()));
  added.set_line(step.location.line);
}

}  // namespace tfconfig
