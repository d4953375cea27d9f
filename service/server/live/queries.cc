#include "service/server/live/queries.h"

#include "service/answers/foreign_rc.h"
#include "service/answers/refusal.h"
#include "service/answers/setting_checks.h"
#include "service/answers/setting_report.h"
#include "service/commands/answers.h"
#include "service/server/flags/flags.h"
#include "service/server/live/asking.h"

namespace tfconfig {
namespace {

// In place of the committed ones alone, which keep the reasons that the solver gave them.
void DescribeAllSettings(const Question& question, const Configuration& configuration,
                         api::Report& report, Diagnostics& diagnostics) {
  Diagnostics told_by_list;
  const SettingValues values = SettingsFor(question, configuration, told_by_list);
  google::protobuf::RepeatedPtrField<api::Setting> committed;
  committed.Swap(report.mutable_settings());
  DescribeSettings(values, report);
  for (api::Setting& setting : committed)
    report.mutable_settings(*values.catalogue().settings.Find(setting.name()))->Swap(&setting);
  if (!configuration.errors.empty()) return;
  for (const auto& [id, given] : question.tried) {
    if (given) PreviewChecks(values, id, question.context, diagnostics);
  }
}

}  // namespace

api::Report QueryCatalogue(const ProjectState& snapshot, const api::PlatformQuery& query) {
  api::ResolveQuery saved;
  saved.set_platform(query.platform());
  return AskSnapshot(snapshot, saved, /*allows_all=*/false,
                     [&](const Question& question, api::Report& report, Diagnostics& diagnostics) {
                       return AnswerList(question, *snapshot.BorrowSurvey(), report, diagnostics);
                     });
}

api::Report QueryResolve(const ProjectState& snapshot, const api::ResolveQuery& query) {
  if (!query.feature().empty()) {
    return UsageReport("'feature' is for /v1/why", "to ask for a feature, use 'enable'");
  }
  const auto resolve = [&](const Question& question, api::Report& report,
                           Diagnostics& diagnostics) {
    const std::optional<Configuration> solution = AnswerCheck(
        question, {.is_brief = query.brief()}, *snapshot.BorrowSurvey(), report, diagnostics);
    if (query.all_settings() && !IsAllPlatforms(query.platform()))
      DescribeAllSettings(question, solution ? *solution : SolveOrEvaluate(question), report,
                          diagnostics);
    return diagnostics.error_count() > 0 ? Outcome::kNo : Outcome::kFine;
  };
  return AskSnapshot(snapshot, query, /*allows_all=*/true, resolve);
}

api::Report QueryWhy(const ProjectState& snapshot, const api::ResolveQuery& query) {
  if (query.feature().empty()) {
    return UsageReport("why needs a feature", "as in /v1/why?feature=NAME");
  }
  const auto explain = [&](const Question& question, api::Report& report,
                           Diagnostics& diagnostics) {
    return AnswerWhy(question, query.feature(), /*explains_opposite=*/true,
                     *snapshot.BorrowSurvey(), report, diagnostics);
  };
  api::Report report = AskSnapshot(snapshot, query, /*allows_all=*/false, explain);
  // The effects hold for the query's requests, but the command would know only the saved ones.
  if (AsksWhatIf(query) && report.has_explanation()) report.mutable_explanation()->clear_command();
  return report;
}

api::FlagsReport QueryFlags(const ProjectState& snapshot, const api::ResolveQuery& query) {
  api::FlagsReport answer;
  const auto find = [&](const Question& question, api::Report& report, Diagnostics& diagnostics) {
    answer.set_platform(question.project.catalogue.platforms.NameOf(question.platform));
    const Configuration solution = SolveOrEvaluate(question);
    if (!solution.errors.empty()) {
      Refuse(question, report, diagnostics);
      return Outcome::kNo;
    }
    for (const BuildSystem build : kBuildSystems) {
      if (!HasBuild(question.project, build)) continue;
      answer.add_builds(std::string(KeyOf(build)));
      *(build == BuildSystem::kBazel ? answer.mutable_bazel() : answer.mutable_cmake()) =
          OverrulingFlags(build, question, solution, snapshot.opened().saved, diagnostics);
    }
    return diagnostics.error_count() > 0 ? Outcome::kNo : Outcome::kFine;
  };
  const api::Report report = AskSnapshot(snapshot, query, /*allows_all=*/false, find);
  answer.set_ok(report.ok());
  answer.set_exit_code(report.exit_code());
  *answer.mutable_diagnostics() = report.diagnostics();
  if (report.has_refusal()) *answer.mutable_refusal() = report.refusal();
  return answer;
}

api::Report QueryEmit(const ProjectState& snapshot, const api::EmitQuery& query) {
  return WithOpeningDiagnostics(snapshot, AnswerEmit(snapshot.opened().project, query.kind()));
}

}  // namespace tfconfig
