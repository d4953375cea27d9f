#include "service/operations.h"
#include "service/outcome.h"
#include "service/refusal.h"
#include "service/setting_report.h"
#include "service/settings.h"

namespace tfconfig {
namespace {

// What it would take to give the feature the other value.
void ExplainTheOpposite(Question question, FeatureId subject, const Configuration& now,
                        Survey& survey, api::Explanation& explanation) {
  const Catalogue& catalogue = question.project.catalogue;
  const bool enable = !now.enabled[subject];
  std::vector<std::string> arguments = {catalogue.features[subject].name};
  if (!question.context.platform().empty()) {
    arguments.push_back("--platform=" + catalogue.platforms.NameOf(question.platform));
  }
  explanation.set_command(CommandLine(question.context, enable ? "enable" : "disable", arguments));

  question.requests.push_back({subject, enable});
  question.saves = true;
  const Configuration then = SolveOrEvaluate(question);
  if (!then.errors.empty()) {
    DescribeRefusal(question, *explanation.mutable_refusal());
    return;
  }
  api::Report other;
  DescribeFeatures(question, then, survey, other);
  for (FeatureId id = 0; id < catalogue.size(); ++id) {
    if (id != subject && then.enabled[id] != now.enabled[id]) {
      *explanation.add_effects() = other.features(id);
    }
  }
}

// The word may be a feature's variable.
const std::string& FeatureNamedBy(const Catalogue& catalogue, const std::string& word) {
  for (const Feature& feature : catalogue.features) {
    if (feature.names.env == word && !catalogue.Find(word)) return feature.name;
  }
  return word;
}

Outcome WhySetting(const ProjectWithRequests& opened, const api::WhyRequest& request,
                   SettingId setting, api::Report& report, Diagnostics& diagnostics) {
  const std::optional<Question> question =
      ReadQuestion(opened, request.context(), request.what_if(), false, diagnostics);
  if (!question) return Outcome::kBadInput;
  const Configuration configuration = SolveOrEvaluate(*question);
  Survey survey(opened.project.catalogue);
  DescribeFeatures(*question, configuration, survey, report);
  ExplainSetting(RecallSettings(opened.project, opened.saved, configuration, diagnostics),
                 opened.saved, setting, report);
  return diagnostics.error_count() > 0 ? Outcome::kBadInput : Outcome::kFine;
}

}  // namespace

api::Report Why(Host& host, const api::WhyRequest& request) {
  return RunOperation([&](api::Report& report, Diagnostics& diagnostics) {
    const auto opened = OpenWithRequests(host, request.context(), Access::kRead, diagnostics);
    if (!opened) return Outcome::kBadInput;
    const Catalogue& catalogue = opened->project.catalogue;
    if (const auto setting = FindSetting(catalogue.settings, request.feature())) {
      return WhySetting(*opened, request, *setting, report, diagnostics);
    }
    const std::optional<FeatureId> subject =
        opened->project.FindFeature(FeatureNamedBy(catalogue, request.feature()), diagnostics);
    const std::optional<Question> question =
        ReadQuestion(*opened, request.context(), request.what_if(), false, diagnostics);
    if (!subject || !question) return Outcome::kBadInput;

    const Configuration configuration = SolveOrEvaluate(*question);
    Survey survey(catalogue);
    DescribeFeatures(*question, configuration, survey, report);
    api::Explanation& explanation = *report.mutable_explanation();
    for (const Step& step :
         Explainer(catalogue, question->requests, configuration, &survey).Chain(*subject)) {
      AddStep(step, *explanation.mutable_steps());
    }
    if (!configuration.errors.empty()) {
      Refuse(*question, report, diagnostics);
      return Outcome::kNo;
    }
    // The command that it offers would not know of --enable, --disable or --profile.
    if (request.what_if().ByteSizeLong() == 0) {
      ExplainTheOpposite(*question, *subject, configuration, survey, explanation);
    }
    return Outcome::kFine;
  });
}

}  // namespace tfconfig
