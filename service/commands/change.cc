#include <algorithm>

#include "absl/strings/str_cat.h"
#include "service/answers/implied_requests.h"
#include "service/answers/refusal.h"
#include "service/answers/setting_report.h"
#include "service/answers/settings.h"
#include "service/answers/tree_audit.h"
#include "service/api/outcome.h"
#include "service/commands/answers.h"
#include "service/commands/operations.h"
#include "service/commands/saving.h"

namespace tfconfig {
namespace {

class Changer {
 public:
  Changer(ProjectWithRequests& opened, const api::ChangeRequest& request, Diagnostics& diagnostics)
      : project_(opened.project),
        saved_(opened.saved),
        request_(request),
        diagnostics_(diagnostics),
        earlier_requests_(saved_.For(project_.catalogue)),
        question_{project_, saved_, request.context(), earlier_requests_, {}, true} {}

  Outcome Run(std::span<const api::ChangeRequest> parts, api::Report& report) {
    for (const api::ChangeRequest& part : parts) ReadNames(part);
    assignments_ = ReadAssignments(project_, request_.assignments(), diagnostics_);
    ReadValuesAndAssumptions();
    for (const auto& [id, given] : assignments_) {
      const std::string& name = project_.catalogue.settings.all[id].name;
      if (Contains(reset_settings_, name))
        UsageError(diagnostics_, name + " is to be changed in two ways", "set it or reset it");
    }
    ReadPlatform();
    std::vector<std::string> dropped = question_.resetting;
    Append(dropped, former_names_);
    saved_.WarnOfUnknown(project_.catalogue, dropped, diagnostics_);
    if (diagnostics_.error_count() > 0) return Outcome::kBadInput;
    WarnIfUnsupported(question_, diagnostics_);
    WarnOfBrokenLines(question_, diagnostics_);
    Survey survey(project_.catalogue);
    FollowTree(question_);
    auto solution = SolveOrRefuse(question_, survey, report, diagnostics_);
    if (!solution) return Outcome::kNo;
    if (!EditSavedRequests()) return Outcome::kBadInput;
    const SavedRequests edited = saved_.Edited();
    SettingValues values = RecallSettings(project_, edited, *solution, diagnostics_);
    if (FollowSettings(question_, values)) {
      solution = SolveAgain(question_, survey, report);
      values = RecallSettings(project_, edited, *solution, diagnostics_);
    }
    if (!AuditTree(question_, *solution, values, diagnostics_)) return Outcome::kNo;
    const Saving saving{.force = request_.force(),
                        .platform = given_platform().empty() ? "" : report.platform()};
    if (!Save(question_, *solution, values, saving, report, diagnostics_))
      return Outcome::kBadInput;
    MarkChanges(*solution, values, report);
    return Outcome::kFine;
  }

 private:
  using Action = std::pair<std::string, api::ChangeRequest::Action>;

  const std::string& given_platform() const { return request_.context().platform(); }

  void ReadNames(const api::ChangeRequest& part) {
    const bool is_reset = part.action() == api::ChangeRequest::reset;
    for (const std::string& name : part.features()) {
      if (Contains(actions_, Action{name, part.action()})) continue;
      if (is_reset && name == kPlatformWord) {
        resets_platform_ = true;
        continue;
      }
      if (is_reset && !project_.catalogue.Find(name) &&
          (ReadSettingToReset(name) || ReadAssumptionToReset(name))) {
        continue;
      }
      const bool enable = part.action() == api::ChangeRequest::enable;
      const bool is_gone =
          is_reset && saved_.Names(name) && !project_.catalogue.FindByAnyName(name);
      const std::optional<FeatureId> feature =
          is_gone ? std::nullopt : project_.FindRequested(name, enable, diagnostics_);
      if (is_gone) actions_.emplace_back(name, part.action());
      if (feature) NoteNamesOf(project_.catalogue.features[*feature], part.action());
      if (is_reset) {
        std::erase_if(question_.requests, [&](const Request& r) { return r.atom == feature; });
      } else if (feature) {
        question_.requests.push_back({*feature, enable});
      }
    }
    if (is_reset) question_.resetting = {part.features().begin(), part.features().end()};
  }

  bool ReadSettingToReset(const std::string& name) {
    const Settings& settings = project_.catalogue.settings;
    const std::optional<SettingId> setting = FindSetting(project_.catalogue, name);
    if (!setting && !saved_.settings().Has(name)) return false;
    reset_settings_.push_back(setting ? settings.all[*setting].name : name);
    Withdraw(reset_settings_.back());
    return true;
  }

  bool ReadAssumptionToReset(const std::string& name) {
    const std::optional<Request> known = RequestToAssume(project_.catalogue, name, true);
    if (!known && !saved_.assumptions().Has(name)) return false;
    // A compiler that no condition names is saved under its own name, and is other_compiler here.
    for (const YamlNode& entry : saved_.assumptions().children) {
      const std::optional<Request> made = RequestToAssume(project_.catalogue, entry.key, true);
      const bool is_same = entry.key == name || (known && made && known->atom == made->atom);
      if (!is_same) continue;
      saved_.SetAssumption(entry.key, std::nullopt);
      if (made) Withdraw(project_.catalogue.SubjectOf(made->atom));
    }
    return true;
  }

  void Withdraw(const std::string& subject) {
    std::erase_if(question_.requests, [&](const Request& request) {
      return project_.catalogue.SubjectOf(request.atom) == subject;
    });
  }

  void ReadValuesAndAssumptions() {
    AddValueRequests(assignments_, question_);
    for (const std::string& word : request_.assume()) {
      const std::optional<Request> assumption = project_.FindAssumption(word, diagnostics_);
      if (!assumption) continue;
      question_.requests.push_back(*assumption);
      saved_.Assume(project_.catalogue, *assumption);
    }
  }

  // A request is saved under today's name, and replaces any under a former one.
  void NoteNamesOf(const Feature& feature, api::ChangeRequest::Action action) {
    const auto earlier = std::ranges::find(actions_, feature.name, &Action::first);
    if (earlier == actions_.end()) {
      actions_.emplace_back(feature.name, action);
    } else if (earlier->second != action) {
      UsageError(diagnostics_, absl::StrCat(feature.name, " is to be changed in two ways"),
                 "name it in only one of enable, disable and reset");
    }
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
    std::vector<std::string> changed = reset_settings_;
    for (const auto& [name, action] : actions_) {
      std::optional<bool> enable;
      if (action != api::ChangeRequest::reset) enable = action == api::ChangeRequest::enable;
      saved_.SetRequest(name, enable);
      changed.push_back(name);
    }
    for (const std::string& name : former_names_) saved_.SetRequest(name, std::nullopt);
    for (const std::string& name : reset_settings_) saved_.SetSetting(name, std::nullopt);
    for (const auto& [id, given] : assignments_) {
      changed.push_back(project_.catalogue.settings.all[id].name);
      saved_.SetSetting(changed.back(), given.value);
    }
    ForgetEnvironment(saved_, changed, diagnostics_);
    if (resets_platform_) {
      saved_.SetPlatform(std::nullopt);
    } else if (!given_platform().empty()) {
      saved_.SetPlatform(project_.catalogue.platforms.NameOf(question_.platform));
    }
    return saved_.ApplyEdits(diagnostics_);
  }

  void MarkChanges(const Configuration& after, const SettingValues& values,
                   api::Report& report) const {
    const Catalogue& catalogue = project_.catalogue;
    Diagnostics ignored;
    Question earlier{project_, saved_, request_.context(), earlier_requests_,
                     project_.DefaultPlatform(saved_, ignored).value_or(question_.platform)};
    AddImpliedRequests(earlier);
    const bool asks_the_same = actions_.empty() && assignments_.empty() &&
                               reset_settings_.empty() && catalogue.other_atoms.empty() &&
                               earlier.platform == question_.platform;
    const Configuration before = asks_the_same ? after : SolveOrEvaluate(earlier);
    const std::vector<int> was_requested = RequestsInEffect(catalogue, earlier_requests_);
    for (FeatureId id = 0; id < catalogue.size(); ++id) {
      api::Feature& feature = *report.mutable_features(id);
      feature.set_changed(before.enabled[id] != after.enabled[id] ||
                          before.switches[id] != after.switches[id] ||
                          (was_requested[id] != kNoRequest) != feature.requested());
    }
    const SettingValues earlier_values = RecallSettings(project_, saved_, before, ignored);
    DescribeSettings(values, report);
    for (SettingId id = 0; id < catalogue.settings.size(); ++id) {
      const bool is_named =
          assignments_.contains(id) || Contains(reset_settings_, catalogue.settings.all[id].name);
      const bool is_known = saved_.WasConfigured() || catalogue.settings.all[id].selection;
      report.mutable_settings(id)->set_changed(
          is_named || (is_known && values[id].text != earlier_values[id].text));
    }
    // Someone who only switches features need not hear of all that configure would look for.
    const bool tells_all = saved_.WasConfigured() || !assignments_.empty();
    NotePending(values, tells_all ? nullptr : &earlier_values, request_.context(), diagnostics_);
  }

  const Project& project_;
  SavedRequests& saved_;
  const api::ChangeRequest& request_;
  Diagnostics& diagnostics_;
  Requests earlier_requests_;
  Question question_;
  std::vector<Action> actions_;  // Of features, each once.
  std::vector<std::string> former_names_;
  std::vector<std::string> reset_settings_;
  Assignments assignments_;
  bool resets_platform_ = false;
};

}  // namespace

api::Report Change(Host& host, const api::ChangeRequest& request) {
  return ChangeTogether(host, {&request, 1});
}

api::Report ChangeTogether(Host& host, std::span<const api::ChangeRequest> parts) {
  const api::ChangeRequest& request = parts.front();
  return RunOperation([&](api::Report& report, Diagnostics& diagnostics) {
    auto opened = OpenWithRequests(host, request.context(), Access::kWrite, diagnostics);
    return opened ? Changer(*opened, request, diagnostics).Run(parts, report) : Outcome::kBadInput;
  });
}

}  // namespace tfconfig
