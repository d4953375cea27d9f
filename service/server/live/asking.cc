#include "service/server/live/asking.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "engine/base/caps.h"
#include "service/answers/implied_requests.h"

namespace tfconfig {
namespace {

bool HasTooManyUnknownNames(const Catalogue& catalogue, const api::ResolveQuery& query) {
  const auto is_unknown = [&](const std::string& name) { return !catalogue.FindByAnyName(name); };
  return std::ranges::count_if(query.enable(), is_unknown) +
             std::ranges::count_if(query.disable(), is_unknown) +
             std::ranges::count_if(query.reset(), is_unknown) >
         caps::kErrors;
}

// Fixes are solved against the saved requests, so those must go as well as their effect.
Question WithoutSavedRequests(const Question& question) {
  static const SavedRequests none;
  Question alone{question.project, none, question.context, question.requests, question.platform};
  std::erase_if(alone.requests,
                [](const Request& r) { return r.origin == Request::Origin::kSaved; });
  AddImpliedRequests(alone);
  return alone;
}

}  // namespace

api::Report AskSnapshot(const ProjectState& snapshot, const api::ResolveQuery& query,
                        bool allows_all, QuestionBody body) {
  const auto ask = [&](api::Report& report, Diagnostics& diagnostics) {
    const Project& project = snapshot.opened().project;
    if (HasTooManyUnknownNames(project.catalogue, query)) {
      return UsageError(diagnostics,
                        absl::StrCat("more than ", caps::kErrors, " of the names are unknown"),
                        "/v1/catalogue lists the features");
    }
    api::Context context = snapshot.origin().given;
    context.set_platform(query.platform());
    api::WhatIf what_if;
    *what_if.mutable_enable() = query.enable();
    *what_if.mutable_disable() = query.disable();
    what_if.set_profile(query.profile());
    std::optional<Question> question =
        ReadQuestion(snapshot.opened(), context, what_if, allows_all, diagnostics);
    if (!question) return Outcome::kBadInput;

    for (const std::string& name : query.reset()) {
      const std::optional<FeatureId> feature = project.FindRequested(name, false, diagnostics);
      std::erase_if(question->requests, [&](const Request& request) {
        return request.atom == feature && request.origin != Request::Origin::kCommandLine;
      });
    }
    if (diagnostics.error_count() > 0) return Outcome::kBadInput;
    if (!query.reset().empty()) AddImpliedRequests(*question);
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
