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

Configuration ConfigurationFor(const Question& question, const CheckManner& manner) {
  return manner.solves
             ? SolveOrEvaluate(question)
             : EvaluateRequests(question.project.catalogue, question.platform, question.requests);
}

// False if the requests do not hold.
bool Answer(const Question& question, const Configuration& configuration, const CheckManner& manner,
            Survey& survey, api::Report& report, Diagnostics& diagnostics) {
  DescribeFeatures(question, configuration, survey, report);
  DescribeCommittedSettings(question, configuration, *report.mutable_settings());
  DescribeChoices(question, configuration, survey, report);
  if (configuration.errors.empty()) return true;
  manner.solves ? Refuse(question, report, diagnostics)
                : ReportBuildErrors(question.project.catalogue, configuration, report, diagnostics);
  return false;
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
void AnswerForAll(Question question, const CheckManner& manner, Survey& survey, api::Report& report,
                  Diagnostics& diagnostics) {
  const Catalogue& catalogue = question.project.catalogue;
  const std::vector<Platform> platforms = SupportedPlatforms(catalogue);
  const auto solve_on = [&](Platform platform) {
    question.platform = platform;
    AddImpliedRequests(question);
    return ConfigurationFor(question, manner);
  };
  const auto add_report = [&](const Configuration& configuration) {
    *report.add_platforms() = RunOperation([&](api::Report& row, Diagnostics& own) {
      return Answer(question, configuration, manner, survey, row, own) ? Outcome::kFine
                                                                       : Outcome::kNo;
    });
  };
  std::vector<std::optional<Configuration>> solutions;
  for (const Platform platform : platforms) {
    Configuration configuration = solve_on(platform);
    if (!manner.is_brief) add_report(configuration);
    solutions.emplace_back();
    if (configuration.errors.empty()) solutions.back() = std::move(configuration);
  }
  const std::vector<FeatureColumn> columns =
      FeatureTable(catalogue, survey, platforms, solutions, /*tells_values=*/manner.is_brief);
  for (const FeatureColumn& column : columns) {
    if (manner.is_brief) add_report(solve_on(column.platforms[0]));
  }
  report.set_project(catalogue.project);
  report.set_platform("all");
  AddTable(catalogue, columns, *report.mutable_table());
  if (Contains(columns, true, &FeatureColumn::holds)) return;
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

std::optional<Configuration> AnswerCheck(const Question& question, const CheckManner& manner,
                                         Survey& survey, api::Report& report,
                                         Diagnostics& diagnostics) {
  if (IsAllPlatforms(question.context.platform())) {
    AnswerForAll(question, manner, survey, report, diagnostics);
    return std::nullopt;
  }
  WarnIfUnsupported(question, diagnostics);
  WarnOfBrokenLines(question, diagnostics);
  Configuration configuration = ConfigurationFor(question, manner);
  if (!Answer(question, configuration, manner, survey, report, diagnostics)) return std::nullopt;
  return configuration;
}

api::Report Check(Host& host, const api::CheckRequest& request) {
  return CheckWith(Access::kRead, host, request);
}

api::Report CheckWith(Access access, Host& host, const api::CheckRequest& request) {
  return RunOperation([&](api::Report& report, Diagnostics& diagnostics) {
    const auto opened = OpenWithRequests(host, request.context(), access, diagnostics);
    if (!opened) return Outcome::kBadInput;
    std::optional<Question> question =
        ReadQuestion(*opened, request.context(), request.what_if(), true, diagnostics);
    const std::vector<OutputFile> outputs = ReadOutputFiles(opened->project, diagnostics);
    if (diagnostics.error_count() > 0) return Outcome::kBadInput;

    AskAboutForeignRc(*question, diagnostics);
    Survey survey(opened->project.catalogue);
    survey.Warn(diagnostics);
    const auto solution =
        AnswerCheck(*question, {.solves = !request.no_solve()}, survey, report, diagnostics);
    const bool is_of_saved = AsksOnlyWhatIsSaved(request) && !question->is_of_foreign_rc &&
                             !opened->saved.has_forgotten_settings();
    if (solution && is_of_saved) {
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
