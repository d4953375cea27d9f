#include <algorithm>

#include "absl/strings/str_cat.h"
#include "service/local_files.h"
#include "service/operations.h"
#include "service/outcome.h"
#include "service/refusal.h"
#include "service/setting_report.h"
#include "service/settings.h"

namespace tfconfig {
namespace {

class Changer {
 public:
  Changer(ProjectWithRequests& opened, const api::ChangeRequest& request, Diagnostics& diagnostics)
      : project_(opened.project),
        saved_(opened.saved),
        request_(request),
        diagnostics_(diagnostics),
        question_{project_, saved_, request.context(), saved_.For(project_.catalogue), {}, true} {}

  Outcome Run(api::Report& report) {
    ReadNames();
    assignments_ = ReadAssignments(project_, request_.assignments(), diagnostics_);
    ReadPlatform();
    std::vector<std::string> dropped = question_.resetting;
    dropped.insert(dropped.end(), former_names_.begin(), former_names_.end());
    saved_.WarnOfUnknown(project_.catalogue, dropped, diagnostics_);
    if (diagnostics_.error_count() > 0) return Outcome::kBadInput;
    WarnIfUnsupported(question_, diagnostics_);

    const Configuration solution = SolveOrEvaluate(question_);
    Survey survey(project_.catalogue);
    DescribeFeatures(question_, solution, survey, report);
    if (!solution.errors.empty()) {
      Refuse(question_, report, diagnostics_);
      return Outcome::kNo;
    }
    if (!EditSavedRequests()) return Outcome::kBadInput;
    const SavedRequests edited = saved_.Edited();
    const Values values = RecallSettings(project_, edited, solution, diagnostics_);
    if (!Save(solution, values, report)) return Outcome::kBadInput;
    MarkChanges(solution, values, report);
    return Outcome::kFine;
  }

 private:
  bool is_reset() const { return request_.action() == api::ChangeRequest::reset; }
  const std::string& given_platform() const { return request_.context().platform(); }

  void ReadNames() {
    for (const std::string& name : request_.features()) {
      if (std::ranges::count(names_, name) > 0) continue;
      if (is_reset() && name == kPlatformWord) {
        resets_platform_ = true;
        continue;
      }
      if (is_reset() && !project_.catalogue.Find(name) && ReadSettingToReset(name)) continue;
      const bool enable = request_.action() == api::ChangeRequest::enable;
      const bool is_gone =
          is_reset() && saved_.Names(name) && !project_.catalogue.FindByAnyName(name);
      const std::optional<FeatureId> feature =
          is_gone ? std::nullopt : project_.FindRequested(name, enable, diagnostics_);
      if (is_gone) names_.push_back(name);
      if (feature) NoteNamesOf(project_.catalogue.features[*feature]);
      if (is_reset()) {
        std::erase_if(question_.requests, [&](const Request& r) { return r.feature == feature; });
      } else if (feature) {
        question_.requests.push_back({*feature, enable});
      }
    }
    if (is_reset()) question_.resetting = {request_.features().begin(), request_.features().end()};
  }

  bool ReadSettingToReset(const std::string& name) {
    const Settings& settings = project_.catalogue.settings;
    const std::optional<SettingId> setting = FindSetting(settings, name);
    if (!setting && !saved_.settings().Has(name)) return false;
    reset_settings_.push_back(setting ? settings.all[*setting].name : name);
    return true;
  }

  // A request is saved under today's name, and replaces any under a former one.
  void NoteNamesOf(const Feature& feature) {
    if (std::ranges::count(names_, feature.name) == 0) names_.push_back(feature.name);
    for (const FormerName& former : feature.former_names) {
      if (former.name != feature.name) former_names_.push_back(former.name);
    }
  }

  void ReadPlatform() {
    std::optional<Platform> platform = project_.HostPlatform();
    if (resets_platform_ && !given_platform().empty()) {
      UsageError(diagnostics_, "'reset platform' forgets the platform that --platform would save",
                 "keep one of the two");
    } else if (!given_platform().empty()) {
      platform = project_.FindPlatform(given_platform(), {}, diagnostics_);
    } else if (!resets_platform_) {
      platform = project_.DefaultPlatform(saved_, diagnostics_);
    }
    question_.platform = platform.value_or(Platform());
  }

  bool EditSavedRequests() {
    std::optional<bool> enable;
    if (!is_reset()) enable = request_.action() == api::ChangeRequest::enable;
    for (const std::string& name : names_) {
      if (!saved_.SetRequest(name, enable, diagnostics_)) return false;
    }
    for (const std::string& name : former_names_) {
      if (!saved_.SetRequest(name, std::nullopt, diagnostics_)) return false;
    }
    std::vector<std::string> changed = names_;
    for (const std::string& name : reset_settings_) {
      if (!saved_.SetSetting(name, std::nullopt, diagnostics_)) return false;
      changed.push_back(name);
    }
    for (const auto& [id, given] : assignments_) {
      changed.push_back(project_.catalogue.settings.all[id].name);
      if (!saved_.SetSetting(changed.back(), given.value, diagnostics_)) return false;
    }
    if (!ForgetEnvironment(saved_, changed, diagnostics_)) return false;
    if (resets_platform_) return saved_.SetPlatform(std::nullopt, diagnostics_);
    return given_platform().empty() ||
           saved_.SetPlatform(project_.catalogue.platforms.NameOf(question_.platform),
                              diagnostics_);
  }

  bool Save(const Configuration& solution, const Values& values, api::Report& report) {
    std::vector<Revision> revisions = ReviseLocalFiles(project_, solution, values, diagnostics_);
    for (const Revision& revision : revisions) {
      if (!IsForeign(revision) || request_.force()) continue;
      ReportForeignFile(revision.path, *revision.before, "move what you need out of it",
                        diagnostics_);
    }
    if (diagnostics_.error_count() > 0) return false;
    // The requests go first: the other files can be made again from them.
    revisions.insert(revisions.begin(), saved_.revision());
    if (!project_.workspace.Write(revisions, report, diagnostics_)) return false;

    NoteWhatWasSaved(project_, revisions, given_platform().empty() ? "" : report.platform(),
                     diagnostics_);
    return true;
  }

  void MarkChanges(const Configuration& after, const Values& values, api::Report& report) const {
    const Catalogue& catalogue = project_.catalogue;
    Diagnostics ignored;
    const Question earlier{project_, saved_, request_.context(), saved_.For(catalogue),
                           project_.DefaultPlatform(saved_, ignored).value_or(question_.platform)};
    const Configuration before = SolveOrEvaluate(earlier);
    const std::vector<int> was_requested = RequestsInEffect(catalogue, earlier.requests);
    for (FeatureId id = 0; id < catalogue.size(); ++id) {
      api::Feature& feature = *report.mutable_features(id);
      feature.set_changed(before.enabled[id] != after.enabled[id] ||
                          before.switches[id] != after.switches[id] ||
                          (was_requested[id] != kNoRequest) != feature.requested());
    }
    const Values earlier_values = RecallSettings(project_, saved_, before, ignored);
    DescribeSettings(values, report);
    for (SettingId id = 0; id < catalogue.settings.size(); ++id) {
      const bool is_named =
          assignments_.contains(id) ||
          std::ranges::count(reset_settings_, catalogue.settings.all[id].name) > 0;
      report.mutable_settings(id)->set_changed(
          is_named || (saved_.WasConfigured() && values[id].text != earlier_values[id].text));
    }
    NotePending(values, saved_.WasConfigured() ? nullptr : &earlier_values, request_.context(),
                diagnostics_);
  }

  const Project& project_;
  SavedRequests& saved_;
  const api::ChangeRequest& request_;
  Diagnostics& diagnostics_;
  Question question_;
  std::vector<std::string> names_;  // Of features, each once.
  std::vector<std::string> former_names_;
  std::vector<std::string> reset_settings_;
  Assignments assignments_;
  bool resets_platform_ = false;
};

}  // namespace

api::Report Change(Host& host, const api::ChangeRequest& request) {
  return RunOperation([&](api::Report& report, Diagnostics& diagnostics) {
    auto opened = OpenWithRequests(host, request.context(), Access::kWrite, diagnostics);
    return opened ? Changer(*opened, request, diagnostics).Run(report) : Outcome::kBadInput;
  });
}

}  // namespace tfconfig
