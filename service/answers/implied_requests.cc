#include "service/answers/implied_requests.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "engine/configure/build_inputs.h"
#include "engine/solver/solve.h"
#include "service/workspace/tree_state.h"

namespace tfconfig {
namespace {

std::vector<AtomId> AtomsFrom(const Requests& requests, Request::Origin origin) {
  std::vector<AtomId> atoms;
  for (const Request& request : requests) {
    if (request.origin == origin) atoms.push_back(request.atom);
  }
  return atoms;
}

void AddIfItHolds(Request request, Question& question) {
  Requests& requests = question.requests;
  if (Contains(requests, request.atom, &Request::atom)) return;
  requests.insert(requests.begin(), std::move(request));
  if (!CanHold(question.project.catalogue, question.platform, requests))
    requests.erase(requests.begin());
}

}  // namespace

void FollowTree(Question& question) {
  const Project& project = question.project;
  if (project.own_rc == nullptr) return;
  std::erase_if(question.requests,
                [](const Request& r) { return r.origin == Request::Origin::kTree; });
  const bool is_all = question.is_of_foreign_rc;
  for (Request& request : TreeRequests(project, is_all ? *project.foreign_rc : *project.own_rc,
                                       question.platform, is_all))
    AddIfItHolds(std::move(request), question);
}

bool FollowSettings(Question& question, const SettingValues& values) {
  const std::vector<AtomId> before = AtomsFrom(question.requests, Request::Origin::kSetting);
  std::erase_if(question.requests, std::mem_fn(&Request::is_implied));
  for (const Effect* effect : values.Effects()) {
    const std::optional<SettingId> given = values.GivenIn(effect->when);
    const std::string author =
        given
            ? Printable(absl::StrCat(NameAsGiven(values, *given), "=", values[*given].given->value))
            : "a setting";
    for (const bool on : {true, false}) {
      for (const FeatureId id : on ? effect->enabled : effect->disabled)
        AddIfItHolds({id, on, Request::Origin::kSetting, effect->location, author}, question);
    }
  }
  FollowTree(question);
  return AtomsFrom(question.requests, Request::Origin::kSetting) != before;
}

void AddImpliedRequests(Question& question) {
  std::erase_if(question.requests, std::mem_fn(&Request::is_implied));
  FollowTree(question);
  const auto switches = [](const Effect& effect) {
    return !effect.enabled.empty() || !effect.disabled.empty();
  };
  if (question.is_of_foreign_rc ||
      std::ranges::none_of(question.project.catalogue.settings.effects, switches)) {
    return;
  }
  Diagnostics ignored;  // Whoever needs the values reports their faults.
  FollowSettings(question, RecallSettings(question.project, question.saved,
                                          SolveOrEvaluate(question), ignored, question.tried));
}

Configuration SolveAgain(const Question& question, Survey& survey, api::Report& report) {
  Configuration solution = SolveOrEvaluate(question);
  report.clear_features();
  report.clear_probes();
  DescribeFeatures(question, solution, survey, report);
  return solution;
}

}  // namespace tfconfig
