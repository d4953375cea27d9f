#include "service/server/live/asking.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "engine/base/caps.h"
#include "service/answers/implied_requests.h"

namespace tfconfig {
namespace {

bool HasTooManyUnknownNames(const Catalogue& catalogue, const api::ResolveQuery& query) {
  const auto is_unknown = [&](const std::string& word) {
    const std::string name = word.substr(0, word.find('='));
    return !catalogue.FindByAnyName(name) && !FindSetting(catalogue, name) &&
           !RequestToAssume(catalogue, name, true);
  };
  int64_t count = 0;
  for (const auto* words :
       {&query.enable(), &query.disable(), &query.reset(), &query.set(), &query.assume()}) {
    count += std::ranges::count_if(*words, is_unknown);
  }
  return count > caps::kErrors;
}

void LeaveOut(const std::string& name, Question& question, Diagnostics& diagnostics) {
  const Catalogue& catalogue = question.project.catalogue;
  std::optional<AtomId> atom = catalogue.Find(name);
  if (const std::optional<SettingId> setting = FindSetting(catalogue, name); !atom && setting) {
    question.tried.emplace(*setting, std::nullopt);
    const Selection* selection = catalogue.SelectionOfSetting(*setting);
    if (selection != nullptr) atom = selection->values[0].atom;
  } else if (const auto assumed = RequestToAssume(catalogue, name, true); !atom && assumed) {
    atom = assumed->atom;
  } else {
    atom = question.project.FindRequested(name, false, diagnostics);
  }
  std::erase_if(question.requests, [&](const Request& request) {
    return atom && HaveSameSubject(catalogue, request.atom, *atom) &&
           request.origin != Request::Origin::kCommandLine;
  });
}

// Checking a path would tell whether it exists, and where the home folder is.
bool RefusePathsOfGuest(const Project& project, const api::ResolveQuery& query,
                        Diagnostics& diagnostics) {
  if (!project.is_for_guest) return false;
  const int earlier_errors = diagnostics.error_count();
  for (const std::string& word : query.set()) {
    const auto id = FindSetting(project.catalogue, word.substr(0, word.find('=')));
    if (!id) continue;
    const Setting& setting = project.catalogue.settings.all[*id];
    if (!NamesPlaces(setting.type) && setting.type != SettingType::kPath) continue;
    diagnostics
        .Error("no-token", {}, setting.name + " is a path, and trying one needs the token",
               "open the URL that the server printed")
        .subject = setting.name;
  }
  return diagnostics.error_count() > earlier_errors;
}

void TryValues(const api::ResolveQuery& query, Question& question, Diagnostics& diagnostics) {
  if (RefusePathsOfGuest(question.project, query, diagnostics)) return;
  const Assignments assignments = ReadAssignments(question.project, query.set(), diagnostics);
  AddValueRequests(assignments, question);
  for (const auto& [id, given] : assignments) question.tried[id] = given;
}

// Fixes are solved against the saved requests, so those must go as well as their effect.
Question WithoutSavedRequests(const Question& question) {
  static const SavedRequests none;
  Question alone{.project = question.project,
                 .saved = none,
                 .context = question.context,
                 .requests = question.requests,
                 .platform = question.platform,
                 .tried = question.tried,
                 .takes_any_fix = true};
  std::erase_if(alone.requests,
                [](const Request& r) { return r.origin == Request::Origin::kSaved; });
  AddImpliedRequests(alone);
  return alone;
}

}  // namespace

bool AsksWhatIf(const api::ResolveQuery& query) {
  const int words = query.enable_size() + query.disable_size() + query.reset_size() +
                    query.set_size() + query.assume_size();
  return words > 0 || query.ignore_saved() || !query.profile().empty();
}

api::Report AskSnapshot(const ProjectState& snapshot, const api::ResolveQuery& query,
                        bool allows_all, QuestionBody body) {
  const auto ask = [&](api::Report& report, Diagnostics& diagnostics) {
    if (HasTooManyUnknownNames(snapshot.opened().project.catalogue, query)) {
      return UsageError(diagnostics,
                        absl::StrCat("more than ", caps::kErrors, " of the names are unknown"),
                        "/v1/catalogue lists the features");
    }
    api::Context context = snapshot.origin().given;
    context.set_platform(query.platform());
    api::WhatIf what_if;
    *what_if.mutable_enable() = query.enable();
    *what_if.mutable_disable() = query.disable();
    *what_if.mutable_assume() = query.assume();
    what_if.set_profile(query.profile());
    std::optional<Question> question =
        ReadQuestion(snapshot.opened(), context, what_if, allows_all, diagnostics);
    if (!question) return Outcome::kBadInput;

    for (const std::string& name : query.reset()) LeaveOut(name, *question, diagnostics);
    TryValues(query, *question, diagnostics);
    if (diagnostics.error_count() > 0) return Outcome::kBadInput;
    question->takes_any_fix = !query.reset().empty();
    if (query.reset_size() + query.set_size() > 0) AddImpliedRequests(*question);
    return body(query.ignore_saved() ? WithoutSavedRequests(*question) : *question, report,
                diagnostics);
  };
  return WithOpeningDiagnostics(snapshot, RunOperation(ask));
}

api::Report WithOpeningDiagnostics(const ProjectState& snapshot, api::Report report) {
  auto diagnostics = snapshot.opening().diagnostics();
  diagnostics.MergeFrom(report.diagnostics());
  report.mutable_diagnostics()->Swap(&diagnostics);
  return report;
}

}  // namespace tfconfig
