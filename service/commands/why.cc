#include "service/answers/foreign_rc.h"
#include "service/answers/implied_requests.h"
#include "service/answers/refusal.h"
#include "service/answers/setting_report.h"
#include "service/answers/settings.h"
#include "service/api/outcome.h"
#include "service/commands/answers.h"
#include "service/commands/operations.h"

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
  AddImpliedRequests(question);
  const Configuration then = SolveOrEvaluate(question);
  if (!then.errors.empty()) {
    DescribeRefusal(question, *explanation.mutable_refusal());
    return;
  }
  explanation.set_is_ignored(then.enabled[subject] != enable);
  api::Report other;
  DescribeFeatures(question, then, survey, other);
  for (FeatureId id = 0; id < catalogue.size(); ++id) {
    if (id != subject && then.enabled[id] != now.enabled[id]) {
      *explanation.add_effects() = other.features(id);
    }
  }
  DescribeCommittedSettings(question, then, *other.mutable_settings());
  const std::vector<const Selection*> settings = catalogue.CommittedSettings();
  for (int i = 0; i < std::ssize(settings); ++i) {
    if (ValueOf(catalogue, *settings[i], then) != ValueOf(catalogue, *settings[i], now))
      *explanation.add_settings() = other.settings(i);
  }
}

void DescribeAlone(const Question& question, const Configuration& configuration, SettingId id,
                   api::Report& report, Diagnostics& diagnostics) {
  api::Report all;
  DescribeCommittedSettings(question, configuration, *all.mutable_settings());
  api::Setting& setting = *report.add_settings() = *std::ranges::find(
      all.settings(), question.project.catalogue.settings.all[id].name, &api::Setting::name);
  DefineSetting(SettingsFor(question, configuration, diagnostics), id, setting);
}

// The word may be a feature's variable.
std::string FeatureNamedBy(const Catalogue& catalogue, const std::string& word) {
  for (const Feature& feature : catalogue.features) {
    if ((feature.names.env == word || feature.names.cmake == word) && !catalogue.Find(word))
      return feature.name;
  }
  return word;
}

}  // namespace

Outcome AnswerWhy(const Question& question, const std::string& name, bool explains_opposite,
                  Survey& survey, api::Report& report, Diagnostics& diagnostics) {
  const Catalogue& catalogue = question.project.catalogue;
  const Configuration configuration = SolveOrEvaluate(question);
  const std::optional<SettingId> setting = FindSetting(catalogue, name);
  const Selection* selection = setting ? catalogue.SelectionOfSetting(*setting) : nullptr;
  if (setting && selection == nullptr) {
    DescribeFeatures(question, configuration, survey, report);
    ExplainSetting(SettingsFor(question, configuration, diagnostics), question.saved, *setting,
                   report);
    return diagnostics.error_count() > 0 ? Outcome::kBadInput : Outcome::kFine;
  }
  const std::optional<AtomId> found =
      selection != nullptr ? selection->values[0].atom
      : catalogue.probe_ids.contains(name)
          ? catalogue.probe_ids.at(name)
          : question.project.FindFeature(FeatureNamedBy(catalogue, name), diagnostics);
  if (!found) return Outcome::kBadInput;
  const AtomId subject = *found;
  DescribeFeatures(question, configuration, survey, report);
  if (selection != nullptr) DescribeAlone(question, configuration, *setting, report, diagnostics);
  api::Explanation& explanation = *report.mutable_explanation();
  for (const Step& step :
       Explainer(catalogue, question.requests, configuration, &survey).Chain(subject)) {
    AddStep(step, *explanation.mutable_steps());
  }
  if (!configuration.errors.empty()) {
    Refuse(question, report, diagnostics);
    return Outcome::kNo;
  }
  if (explains_opposite && subject < catalogue.size())
    ExplainTheOpposite(question, subject, configuration, survey, explanation);
  return Outcome::kFine;
}

api::Report Why(Host& host, const api::WhyRequest& request) {
  return RunOperation([&](api::Report& report, Diagnostics& diagnostics) {
    const auto opened = OpenWithRequests(host, request.context(), Access::kRead, diagnostics);
    if (!opened) return Outcome::kBadInput;
    std::optional<Question> question =
        ReadQuestion(*opened, request.context(), request.what_if(), false, diagnostics);
    if (!question) return Outcome::kBadInput;

    AskAboutForeignRc(*question, diagnostics);
    Survey survey(opened->project.catalogue);
    // The command that it offers would not know of what is only tried.
    const bool explains_opposite = request.what_if().ByteSizeLong() == 0;
    return AnswerWhy(*question, request.feature(), explains_opposite, survey, report, diagnostics);
  });
}

}  // namespace tfconfig
