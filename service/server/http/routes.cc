#include "service/server/http/routes.h"

#include <algorithm>

#include "engine/base/path.h"
#include "service/api/outcome.h"
#include "service/server/http/query.h"
#include "service/server/live/queries.h"

namespace tfconfig::http {
namespace {

template <typename Answer>
int StatusOf(const Answer& answer) {
  return answer.exit_code() == static_cast<int>(Outcome::kBadInput) ? kBadRequest : kOk;
}

int StatusOf(const api::Graph& /*graph*/) { return kOk; }

// Reads the query, and answers it from the files as they are now. A "no" is an answer like any
// other, unless something was to be saved.
template <typename Query, auto kOperation, bool kSaves = false>
Response Ask(const Call& call) {
  Query query;
  if (auto refusal = ReadQuery(call.request, query)) return *refusal;
  const std::shared_ptr<const ProjectState> snapshot = call.project.Current();
  if (!snapshot->opening().ok()) return JsonResponse(kUnprocessable, snapshot->opening());
  const auto answer = kOperation(*snapshot, query);
  const int status = StatusOf(answer);
  return JsonResponse(kSaves && status == kOk && !answer.ok() ? kConflict : status, answer);
}

Response Health(const Call& /*call*/) { return {kOk, "application/json", "{\"ok\":true}\n"}; }

Response Status(const Call& call) {
  const std::shared_ptr<const ProjectState> snapshot = call.project.Current();
  api::ServerStatus status;
  status.set_ok(snapshot->opening().ok());
  status.set_revision(snapshot->revision());
  status.set_read_only(call.guard.token().empty());
  status.set_can_save(!call.guard.CheckRightToSave(call.request));
  status.set_workspace(Printable(BaseName(snapshot->origin().pinned.workspace())));
  return JsonResponse(kOk, status);
}

constexpr Route kRoutes[] = {
    {"/healthz", Health},
    {"/v1/status", Status},
    {"/v1/catalogue", Ask<api::PlatformQuery, QueryCatalogue>},
    {"/v1/graph", Ask<api::EmptyQuery, QueryGraph>},
    {"/v1/resolve", Ask<api::ResolveQuery, QueryResolve>},
    {"/v1/why", Ask<api::ResolveQuery, QueryWhy>},
    {"/v1/flags", Ask<api::ResolveQuery, QueryFlags>},
    {"/v1/emit", Ask<api::EmitQuery, QueryEmit>},
    {"/v1/matrix", Ask<api::PlatformQuery, QueryMatrix>},
    {"/v1/check", Ask<api::EmptyQuery, QueryCheck>},
    {"/v1/lint", Ask<api::LintQuery, QueryLint>},
    {"/v1/save", Ask<api::SaveQuery, QuerySave, true>, true},
};

}  // namespace

std::span<const Route> Routes() { return kRoutes; }

const Route* FindRoute(string_view path) {
  const Route* found = std::ranges::find(kRoutes, path, &Route::path);
  return found == std::end(kRoutes) ? nullptr : found;
}

}  // namespace tfconfig::http
