#include "absl/strings/str_split.h"
#include "engine/solver/wording.h"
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

// What it would take to give a feature or a probe the other value, or to have a choice.
void ExplainTheOpposite(Question question, AtomId subject, const Configuration& now, Survey& survey,
                        api::Explanation& explanation) {
  const Catalogue& catalogue = question.project.catalogue;
  const bool enable = !now.enabled[subject];
  const Request opposite{subject, enable};
  std::vector<std::string> arguments = {ArgumentOf(catalogue, opposite)};
  if (!question.context.platform().empty()) {
    arguments.push_back("--platform=" + catalogue.platforms.NameOf(question.platform));
  }
  if (!catalogue.IsAssumed(subject))
    explanation.set_command(CommandLine(question.context, VerbOf(catalogue, opposite), arguments));

  question.requests.push_back(opposite);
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
    if (settings[i] != catalogue.SelectionOf(subject) &&
        ValueOf(catalogue, *settings[i], then) != ValueOf(catalogue, *settings[i], now))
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
  const std::pair<std::string, std::string> sides = absl::StrSplit(name, absl::MaxSplits('=', 1));
  const std::optional<SettingId> setting = FindSetting(catalogue, sides.first);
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
  AtomId subject = *found;
  const bool is_of_choice = selection != nullptr && selection->is_choice() && !sides.second.empty();
  if (is_of_choice) {
    const std::optional<Given> given = ReadGiven(question.project, catalogue.settings.all[*setting],
                                                 {sides.second, Source::kCommandLine}, diagnostics);
    if (!given) return Outcome::kBadInput;
    subject = selection->Find(given->value)->atom;
  }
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
  const bool has_opposite =
      catalogue.atom(subject).is_value() ? is_of_choice && !configuration.enabled[subject] : true;
  if (explains_opposite && has_opposite)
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
