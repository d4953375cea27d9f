#include <algorithm>

#include "absl/strings/str_cat.h"
#include "engine/solver/feature_table.h"
#include "engine/solver/wording.h"
#include "service/answers/foreign_rc.h"
#include "service/answers/implied_requests.h"
#include "service/answers/refusal.h"
#include "service/answers/settings.h"
#include "service/answers/tree_audit.h"
#include "service/api/outcome.h"
#include "service/commands/answers.h"
#include "service/commands/operations.h"
#include "service/workspace/local_files.h"
#include "service/workspace/outputs.h"

namespace tfconfig {
namespace {

void ReportBuildErrors(const Catalogue& catalogue, const Configuration& configuration,
                       api::Report& report, Diagnostics& diagnostics) {
  api::Refusal& refusal = *report.mutable_refusal();
  refusal.set_message(
      absl::StrCat("a build for ", report.platform(), " would refuse these switches"));
  refusal.set_help("without --no-solve, tfconfig looks for further switches");
  for (const Demand& error : configuration.errors) {
    const Step step{0, BuildErrorText(catalogue, error), LocationOf(catalogue, error)};
    AddStep(step, *refusal.mutable_reasons());
    diagnostics.Error(kRefusalRule, step.location, step.text, refusal.help()).role = Role::kRefusal;
  }
}

// Empty if the requests do not hold.
std::optional<Configuration> Answer(const Question& question, bool solve, Survey& survey,
                                    api::Report& report, Diagnostics& diagnostics) {
  const Catalogue& catalogue = question.project.catalogue;
  Configuration configuration =
      solve ? SolveOrEvaluate(question)
            : EvaluateRequests(catalogue, question.platform, question.requests);
  DescribeFeatures(question, configuration, survey, report);
  DescribeCommittedSettings(question, configuration, *report.mutable_settings());
  if (configuration.errors.empty()) return configuration;
  solve ? Refuse(question, report, diagnostics)
        : ReportBuildErrors(catalogue, configuration, report, diagnostics);
  return std::nullopt;
}

void AddTable(const Catalogue& catalogue, const std::vector<FeatureColumn>& columns,
              api::Table& table) {
  for (const AtomId id : TableRows(catalogue)) table.add_features(catalogue.atom(id).name);
  for (const FeatureColumn& from : columns) {
    api::Column& column = *table.add_columns();
    column.set_title(from.title);
    column.set_ok(from.holds);
    for (const Platform platform : from.platforms) {
      column.add_platforms(catalogue.platforms.NameOf(platform));
    }
    for (const Cell cell : from.cells) {
      column.add_cells(cell == Cell::kOn    ? api::Column::on
                       : cell == Cell::kOff ? api::Column::off
                                            : api::Column::unavailable);
    }
  }
}

// It is an error only if the requests hold nowhere.
void AnswerForAll(Question question, bool solve, Survey& survey, api::Report& report,
                  Diagnostics& diagnostics) {
  const Catalogue& catalogue = question.project.catalogue;
  const std::vector<Platform> platforms = SupportedPlatforms(catalogue);
  std::vector<std::optional<Configuration>> solutions;
  for (const Platform platform : platforms) {
    question.platform = platform;
    AddImpliedRequests(question);
    *report.add_platforms() = RunOperation([&](api::Report& row, Diagnostics& own) {
      solutions.push_back(Answer(question, solve, survey, row, own));
      return solutions.back() ? Outcome::kFine : Outcome::kNo;
    });
  }
  report.set_project(catalogue.project);
  report.set_platform("all");
  AddTable(catalogue, FeatureTable(catalogue, survey, platforms, solutions),
           *report.mutable_table());
  if (std::ranges::any_of(report.platforms(), &api::Report::ok)) return;
  diagnostics.Error("holds-nowhere", {}, "the requests hold on no supported platform",
                    "`tfconfig check --platform=NAME` offers fixes for one");
}

// After tfconfig.local.yaml was edited or removed by hand, or the catalogue changed.
void WarnOfStaleLocalFiles(const Question& question, const Configuration& solution,
                           const SettingValues& values, Diagnostics& diagnostics) {
  const auto implied = std::ranges::count_if(question.requests, &Request::is_implied);
  const bool has_switches = !question.saved.settings().children.empty() ||
                            std::ranges::count(solution.switches, Switch::kAuto) + implied <
                                std::ssize(solution.switches);
  if (!has_switches && !HasLocalFiles(question.project))
    return WarnOfUnwrittenDefaults(question, solution, diagnostics);
  Diagnostics ignored;
  std::vector<std::string> stale;
  for (const Revision& file :
       ReviseLocalFiles(question.project, question.requests, solution, values, ignored)) {
    if (file.before != file.after && !IsForeign(file) && (file.before || has_switches)) {
      stale.push_back(file.path);
    }
  }
  if (stale.empty()) return;
  const Catalogue& catalogue = question.project.catalogue;
  std::string command = CommandLine(question.context, "generate", {});
  if (implied < std::ssize(question.requests) &&
      !catalogue.IsAssumed(question.requests[implied].atom)) {
    const Request& request = question.requests[implied];
    command =
        CommandLine(question.context, VerbOf(catalogue, request), {ArgumentOf(catalogue, request)});
  } else if (catalogue.size() > 0) {
    command = CommandLine(question.context, "reset", {catalogue.features[0].name});
  }
  diagnostics.Warning("stale-local-file", {},
                      absl::StrCat("builds do not see this configuration yet: ", ListInWords(stale),
                                   stale.size() == 1 ? " is" : " are", " out of date"),
                      absl::StrCat("any command that saves writes them, such as `", command, "`"));
}

bool AsksOnlyWhatIsSaved(const api::CheckRequest& request) {
  return request.what_if().ByteSizeLong() == 0 && request.context().platform().empty() &&
         !request.no_solve();
}

}  // namespace

std::optional<Configuration> AnswerCheck(const Question& question, bool solve, Survey& survey,
                                         api::Report& report, Diagnostics& diagnostics) {
  if (IsAllPlatforms(question.context.platform())) {
    AnswerForAll(question, solve, survey, report, diagnostics);
    return std::nullopt;
  }
  WarnIfUnsupported(question, diagnostics);
  WarnOfBrokenLines(question, diagnostics);
  return Answer(question, solve, survey, report, diagnostics);
}

api::Report Check(Host& host, const api::CheckRequest& request) {
  return RunOperation([&](api::Report& report, Diagnostics& diagnostics) {
    const auto opened = OpenWithRequests(host, request.context(), Access::kRead, diagnostics);
    if (!opened) return Outcome::kBadInput;
    std::optional<Question> question =
        ReadQuestion(*opened, request.context(), request.what_if(), true, diagnostics);
    const std::vector<OutputFile> outputs = ReadOutputFiles(opened->project, diagnostics);
    if (diagnostics.error_count() > 0) return Outcome::kBadInput;

    AskAboutForeignRc(*question, diagnostics);
    Survey survey(opened->project.catalogue);
    survey.Warn(diagnostics);
    const auto solution = AnswerCheck(*question, !request.no_solve(), survey, report, diagnostics);
    if (solution && AsksOnlyWhatIsSaved(request) && !question->is_of_foreign_rc) {
      const SettingValues values =
          RecallSettings(opened->project, opened->saved, *solution, diagnostics);
      if (diagnostics.error_count() > 0) return Outcome::kBadInput;
      if (opened->saved.WasConfigured())
        NotePending(values, nullptr, request.context(), diagnostics);
      WarnOfStaleLocalFiles(*question, *solution, values, diagnostics);
    }
    if (solution && opened->project.own_rc != nullptr) {
      Diagnostics ignored;
      AuditTree(*question, *solution, SettingsFor(*question, *solution, ignored), diagnostics);
    }
    CheckFreshness(opened->project, outputs, report, diagnostics);
    return diagnostics.error_count() > 0 ? Outcome::kNo : Outcome::kFine;
  });
}

}  // namespace tfconfig
