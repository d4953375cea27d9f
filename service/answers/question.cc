#include "service/answers/question.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "engine/base/suggestions.h"
#include "engine/solver/solve.h"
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
        return request.origin == Request::Origin::kCommandLine && request.feature == feature;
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
  return Evaluate(catalogue, question.platform, RequestedSwitches(catalogue, question.requests));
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
    feature.set_requested(in_effect[id] != kNoRequest);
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
