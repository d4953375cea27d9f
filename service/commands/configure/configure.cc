#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "engine/base/path.h"
#include "engine/solver/solve.h"
#include "engine/syntax/bazel/rc_file.h"
#include "engine/syntax/yaml/write.h"
#include "service/answers/implied_requests.h"
#include "service/answers/refusal.h"
#include "service/answers/setting_checks.h"
#include "service/answers/setting_report.h"
#include "service/answers/tree_audit.h"
#include "service/api/outcome.h"
#include "service/commands/configure/effects.h"
#include "service/commands/configure/environment.h"
#include "service/commands/configure/interview.h"
#include "service/commands/configure/pauses.h"
#include "service/commands/configure/search.h"
#include "service/commands/operations.h"
#include "service/commands/saving.h"

namespace tfconfig {
namespace {

// The workspace's own configs, of those that would give a feature its other value.
void ListConfigs(const Project& project, Platform platform, api::Report& report) {
  const Catalogue& catalogue = project.catalogue;
  const WorkspaceRc rc(project.workspace.host(), project.workspace.root(), {});
  for (FeatureId id = 0; id < catalogue.size(); ++id) {
    const Feature& feature = catalogue.features[id];
    const api::Feature& state = report.features(id);
    const std::string& config = feature.names.Side(!state.enabled()).config;
    const bool has_rival = std::ranges::any_of(feature.conflicts, [&](const Conflict& conflict) {
      return report.features(conflict.rival).switch_() == "on";
    });
    if (has_rival || !feature.builds.bazel || !state.available() || state.switch_() != "auto" ||
        rc.UndefinedConfig(config) ||
        (state.enabled() && !CanHold(catalogue, platform, {{id, false}})))
      continue;
    api::Fact& listed = *report.mutable_summary()->add_configs();
    listed.set_name(config);
    listed.set_value(absl::StrCat(state.enabled() ? "Disable " : "Enable ",
                                  feature.help.empty() ? feature.name : feature.help));
  }
}

void SuggestNext(const Workspace& workspace, const SettingValues& values, api::Summary& summary) {
  for (const Effect* effect : values.Effects()) {
    if (const auto command = effect->next ? values.Expand(*effect->next) : std::nullopt) {
      summary.clear_next();
      summary.add_next(*command);
    }
  }
  if (!summary.next().empty()) return;
  if (workspace.IsBazelProject()) summary.add_next("bazel build //...");
  if (workspace.HasFile("CMakeLists.txt"))
    summary.add_next("cmake -B build && cmake --build build");
}

// So that a recipe's variables can be given as they are: TF_NEED_CUDA=1 means --enable=cuda.
api::ConfigureRequest WithFeaturesApart(const Catalogue& catalogue, api::ConfigureRequest request,
                                        Diagnostics& diagnostics) {
  google::protobuf::RepeatedPtrField<std::string> words;
  words.Swap(request.mutable_assignments());
  for (const std::string& word : words) {
    const std::pair<std::string, std::string> parts = absl::StrSplit(word, absl::MaxSplits('=', 1));
    const auto feature = std::ranges::find_if(catalogue.features, [&](const Feature& candidate) {
      return candidate.name == parts.first || candidate.names.env == parts.first;
    });
    api::WhatIf& what_if = *request.mutable_what_if();
    if (feature == catalogue.features.end()) {
      request.add_assignments(word);
    } else if (const std::optional<bool> enable = ParseAnswer(parts.second)) {
      *(*enable ? what_if.add_enable() : what_if.add_disable()) = feature->name;
    } else {
      UsageError(diagnostics, absl::StrCat(parts.first, " is on or off, not '", parts.second, "'"),
                 absl::StrCat("write ", parts.first, "=1 or ", parts.first, "=0"));
    }
  }
  return request;
}

class Configurer {
 public:
  Configurer(ProjectWithRequests& opened, Question question, const api::ConfigureRequest& request,
             const Ask& ask, Diagnostics& diagnostics)
      : project_(opened.project),
        catalogue_(project_.catalogue),
        saved_(opened.saved),
        question_(std::move(question)),
        request_(request),
        diagnostics_(diagnostics),
        interview_(question_, request.what_if().profile(), ask, diagnostics) {}

  Outcome Run(api::Report& report) {
    const Outcome outcome = Configure(report);
    if (outcome != Outcome::kFine && !interview_.was_cut_short() && !request_.dry_run())
      KeepAnswers(project_.workspace, interview_.answers(), report, diagnostics_);
    return outcome;
  }

 private:
  Outcome Configure(api::Report& report) {
    ReadRequests();
    if (diagnostics_.error_count() > 0) return Outcome::kBadInput;
    WarnIfUnsupported(question_, diagnostics_);
    WarnOfBrokenLines(question_, diagnostics_);
    Survey survey(catalogue_);
    auto solution = SolveOrRefuse(question_, survey, report, diagnostics_, [&](Configuration& now) {
      if (profile().empty()) interview_.SettleFeatures(now);
    });
    if (!solution) return Outcome::kNo;
    if (interview_.was_cut_short()) return StopShort();

    SettingValues values = interview_.SettleSettings(*solution, assignments_);
    if (!interview_.was_cut_short() && FollowSettings(question_, values)) {
      solution = SolveAgain(question_, survey, report);
      values = interview_.SettleSettings(*solution, assignments_);
    }
    for (Diagnostic& fault : interview_.faults().Sorted()) diagnostics_.Add(std::move(fault));
    if (interview_.was_cut_short()) return StopShort();
    // Those values that no condition names are asked for last.
    if (!catalogue_.selections.empty()) solution = SolveOrEvaluate(question_);
    DescribeSettings(values, report);
    ReportUnusedVariables(project_, values, diagnostics_);
    // A limit on what was not found would only repeat that.
    if (diagnostics_.error_count() == 0) CheckLimits(values, diagnostics_);
    if (diagnostics_.error_count() > 0) return HasBadValue() ? Outcome::kBadInput : Outcome::kNo;
    if (!AuditTree(question_, *solution, values, diagnostics_)) return Outcome::kNo;

    if (!SaveAll(*solution, values, report)) return Outcome::kBadInput;
    report.mutable_summary()->set_dry_run(request_.dry_run());
    ListConfigs(project_, question_.platform, report);
    SuggestNext(project_.workspace, values, *report.mutable_summary());
    return Outcome::kFine;
  }

  const std::string& profile() const { return request_.what_if().profile(); }

  // What the last run took from the environment counts for nothing in this one.
  void ReadRequests() {
    Requests& requests = question_.requests;
    std::erase_if(requests, [](const Request& r) {
      return r.origin == Request::Origin::kSaved || r.is_implied();
    });
    Requests own = saved_.OwnRequests(catalogue_);
    if (!profile().empty())
      std::erase_if(own, [&](const Request& r) { return r.atom < catalogue_.size(); });
    requests.insert(requests.begin(), own.begin(), own.end());
    assignments_ = ReadAssignments(project_, request_.assignments(), diagnostics_);
    AddValueRequests(assignments_, question_);
    FollowTree(question_);  // A dependent feature may rest on one that the tree turns on.
    AddEnvironmentRequests(question_, diagnostics_);
    FollowTree(question_);
    WarnOfUnknownSettings(catalogue_.settings, saved_, diagnostics_);
  }

  Outcome StopShort() {
    return UsageError(diagnostics_,
                      "the input ended before the last answer, so nothing was changed",
                      "--yes takes the default for each question");
  }

  bool HasBadValue() const {
    const std::vector<Diagnostic> all = diagnostics_.Sorted();
    return std::ranges::any_of(all, [](const Diagnostic& one) {
      return one.severity == Severity::kError && one.role == Role::kBadValue;
    });
  }

  // Those that the environment or the profile made, and the saved ones that a profile sets aside.
  YamlNode RecordRequests() const {
    const std::vector<int> in_effect = RequestsInEffect(catalogue_, question_.requests);
    const std::vector<int> own = RequestsInEffect(catalogue_, saved_.OwnRequests(catalogue_));
    YamlNode record = YamlMap("requests");
    for (FeatureId id = 0; id < catalogue_.size(); ++id) {
      const Request* request =
          in_effect[id] == kNoRequest ? nullptr : &question_.requests[in_effect[id]];
      if (request != nullptr && request->is_implied()) request = nullptr;
      if (request == nullptr ? own[id] == kNoRequest
                             : request->origin == Request::Origin::kSaved ||
                                   request->origin == Request::Origin::kCommandLine) {
        continue;
      }
      YamlNode& entry = record.children.emplace_back(YamlMap(catalogue_.features[id].name));
      const Switch value = request == nullptr ? Switch::kAuto : SwitchTo(request->enable);
      const bool is_variable = request != nullptr && !request->author.empty();
      entry.children = {
          YamlScalar("switch", std::string(NameOf(value))),
          YamlScalar("from", is_variable ? request->author : "the profile " + profile())};
    }
    return record;
  }

  YamlNode Record(const SettingValues& values, const FileChanges& changes) const {
    YamlNode links{.kind = YamlNode::Kind::kList, .key = "links"};
    for (const auto& [path, target] : changes.links) {
      if (!IsWithin(path, kLinksFolder)) links.children.push_back(YamlScalar("", path));
    }
    YamlNode found = YamlMap("found");
    found.children = {RecordRequests(), RecordSettings(values)};
    if (!links.children.empty()) found.children.push_back(std::move(links));
    return found;
  }

  // A profile's platform is saved only if later commands would else solve for another.
  std::string PlatformToSave() const {
    Diagnostics ignored;
    const bool is_usual = project_.DefaultPlatform(saved_, ignored) == question_.platform;
    if (request_.context().platform().empty() && is_usual) return "";
    return catalogue_.platforms.NameOf(question_.platform);
  }

  void EditSavedRequests() {
    for (const Request& request : question_.requests) {
      if (request.origin != Request::Origin::kCommandLine) continue;
      if (request.atom < catalogue_.size()) {
        saved_.SetRequest(catalogue_.features[request.atom].name, request.enable);
      } else if (catalogue_.IsAssumed(request.atom)) {
        saved_.Assume(catalogue_, request);
      }
    }
    for (const auto& [id, given] : assignments_) {
      saved_.SetSetting(catalogue_.settings.all[id].name, given.value);
    }
    interview_.answers().SaveIn(saved_);
    if (!PlatformToSave().empty()) saved_.SetPlatform(PlatformToSave());
  }

  bool SaveAll(const Configuration& solution, const SettingValues& values, api::Report& report) {
    // The bazelrc is configure.py's to replace on each run, and so it is this command's.
    Saving saving{request_.force(), request_.dry_run(), true, PlatformToSave(),
                  PlanEffects(project_, saved_, values, request_.force(), diagnostics_)};
    EditSavedRequests();
    saved_.SetFound(Record(values, saving.effects));
    return saved_.ApplyEdits(diagnostics_) &&
           Save(question_, solution, values, std::move(saving), report, diagnostics_);
  }

  const Project& project_;
  const Catalogue& catalogue_;
  SavedRequests& saved_;
  Question question_;
  const api::ConfigureRequest& request_;
  Diagnostics& diagnostics_;
  Interview interview_;
  Assignments assignments_;
};

Outcome RunOnce(Host& host, const api::ConfigureRequest& request, Access access, Pauses& pauses,
                api::Report& report, Diagnostics& diagnostics) {
  auto opened = OpenWithRequests(host, request.context(), access, diagnostics);
  if (!opened) return Outcome::kBadInput;
  const api::ConfigureRequest sorted =
      WithFeaturesApart(opened->project.catalogue, request, diagnostics);
  std::optional<Question> question =
      ReadQuestion(*opened, request.context(), sorted.what_if(), false, diagnostics);
  if (!question) return Outcome::kBadInput;
  const Ask ask = pauses.StartRun(opened->project, diagnostics);
  return Configurer(*opened, *std::move(question), sorted, ask, diagnostics).Run(report);
}

}  // namespace

api::Report Configure(Host& host, const api::ConfigureRequest& request, const Ask& ask) {
  const Access access = request.dry_run() ? Access::kRead : Access::kWrite;
  Pauses pauses(ask, access);
  api::Report last;
  do {
    last = RunOperation([&](api::Report& report, Diagnostics& diagnostics) {
      return RunOnce(host, request, access, pauses, report, diagnostics);
    });
  } while (pauses.TakeRestart());
  return last;
}

}  // namespace tfconfig
