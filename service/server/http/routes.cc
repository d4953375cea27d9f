#include "service/server/http/routes.h"

#include <algorithm>

#include "engine/base/path.h"
#include "service/api/outcome.h"
#include "service/server/http/query.h"
#include "service/server/live/guests.h"
#include "service/server/live/queries.h"

namespace tfconfig::http {
namespace {

template <typename Answer>
int StatusOf(const Answer& answer) {
  return answer.exit_code() == static_cast<int>(Outcome::kBadInput) ? kBadRequest : kOk;
}

int StatusOf(const api::Graph& /*graph*/) { return kOk; }

std::shared_ptr<const ProjectState> SnapshotFor(const Call& call) {
  return call.project.Current(call.guard.HasToken(call.request) ? Access::kRead : Access::kGuest);
}

template <typename Answer>
Response Respond(int status, Answer& answer, const ProjectState& snapshot) {
  if constexpr (!std::is_same_v<Answer, api::Graph>) {
    if (snapshot.access() == Access::kGuest) WithholdQuotes(snapshot, answer);
  }
  return JsonResponse(status, answer);
}

// Reads the query, and answers it from the files as they are now. A "no" is an answer like any
// other, unless something was to be saved.
template <typename Query, auto kOperation, bool kSaves = false>
Response Ask(const Call& call) {
  Query query;
  if (auto refusal = ReadQuery(call.request, query)) return *refusal;
  const std::shared_ptr<const ProjectState> snapshot = SnapshotFor(call);
  if (!snapshot->opening().ok()) {
    api::Report faults = snapshot->opening();
    return Respond(kUnprocessable, faults, *snapshot);
  }
  auto answer = kOperation(*snapshot, query);
  const int status =
      kSaves && StatusOf(answer) == kOk && !answer.ok() ? kConflict : StatusOf(answer);
  return Respond(status, answer, *snapshot);
}

Response Health(const Call& /*call*/) { return {kOk, "application/json", "{\"ok\":true}\n"}; }

Response Status(const Call& call) {
  const std::shared_ptr<const ProjectState> snapshot = SnapshotFor(call);
  api::ServerStatus status;
  status.set_ok(snapshot->opening().ok());
  status.set_revision(snapshot->Revision());
  status.set_read_only(call.guard.is_read_only());
  status.set_can_save(!call.guard.CheckRightToSave(call.request));
  status.set_has_token(call.guard.HasToken(call.request));
  status.set_workspace(Printable(BaseName(snapshot->origin().pinned.workspace())));
  return JsonResponse(kOk, status);
}

constexpr Route kRoutes[] = {
    {"/healthz", Health, Lane::kAtOnce},
    {"/v1/status", Status},
    {"/v1/catalogue", Ask<api::PlatformQuery, QueryCatalogue>},
    {"/v1/graph", Ask<api::EmptyQuery, QueryGraph>},
    {"/v1/resolve", Ask<api::ResolveQuery, QueryResolve>},
    {"/v1/why", Ask<api::ResolveQuery, QueryWhy>},
    {"/v1/flags", Ask<api::ResolveQuery, QueryFlags>},
    {"/v1/emit", Ask<api::EmitQuery, QueryEmit>},
    {"/v1/matrix", Ask<api::PlatformQuery, QueryMatrix>, Lane::kLong},
    {"/v1/check", Ask<api::EmptyQuery, QueryCheck>, Lane::kLong},
    {"/v1/lint", Ask<api::LintQuery, QueryLint>, Lane::kLong},
    {"/v1/save", Ask<api::SaveQuery, QuerySave, true>, Lane::kSaving},
};

}  // namespace

std::span<const Route> Routes() { return kRoutes; }

const Route* FindRoute(string_view path) {
  const Route* found = std::ranges::find(kRoutes, path, &Route::path);
  return found == std::end(kRoutes) ? nullptr : found;
}

}  // namespace tfconfig::http
