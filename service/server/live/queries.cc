#include "service/server/live/queries.h"

#include <algorithm>

#include "service/answers/refusal.h"
#include "service/commands/answers.h"
#include "service/server/live/asking.h"
#include "service/workspace/build_flags.h"

namespace tfconfig {
namespace {

void KeepFirstOfEachColumn(api::Report& report) {
  google::protobuf::RepeatedPtrField<api::Report> kept;
  for (const api::Column& column : report.table().columns()) {
    kept.Add()->Swap(&*std::ranges::find(*report.mutable_platforms(), column.platforms(0),
                                         &api::Report::platform));
  }
  report.mutable_platforms()->Swap(&kept);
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
  return AskSnapshot(snapshot, query, /*allows_all=*/true,
                     [&](const Question& question, api::Report& report, Diagnostics& diagnostics) {
                       AnswerCheck(question, /*solve=*/true, *snapshot.BorrowSurvey(), report,
                                   diagnostics);
                       if (query.brief()) KeepFirstOfEachColumn(report);
                       return diagnostics.error_count() > 0 ? Outcome::kNo : Outcome::kFine;
                     });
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
  const bool asks_what_if = query.enable_size() + query.disable_size() + query.reset_size() > 0 ||
                            query.ignore_saved() || !query.profile().empty();
  if (asks_what_if && report.has_explanation()) report.mutable_explanation()->clear_command();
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
    const BuildFlags flags(question.project);
    answer.set_cmake(flags.ForCmake(solution));
    const std::string bazel = flags.ForBazel(solution, diagnostics);
    if (diagnostics.error_count() > 0) return Outcome::kNo;
    answer.set_bazel(bazel);
    return Outcome::kFine;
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
