#include <array>

#include "service/commands/answers.h"
#include "service/commands/operations.h"
#include "service/server/live/queries.h"

namespace tfconfig {

api::Report QueryCheck(const ProjectState& snapshot, const api::EmptyQuery& /*query*/) {
  api::CheckRequest request;
  *request.mutable_context() = snapshot.origin().pinned;
  return CheckWith(snapshot.access(), snapshot.origin().host, request);
}

api::Report QueryLint(const ProjectState& snapshot, const api::LintQuery& query) {
  api::LintRequest request;
  *request.mutable_context() = snapshot.origin().pinned;
  request.set_bazel_version(query.bazel_version());
  *request.mutable_enable() = query.enable();
  *request.mutable_disable() = query.disable();
  *request.mutable_platforms() = query.platform();
  request.set_strict(query.strict());
  request.set_show_skipped(query.show_skipped());
  return Lint(snapshot.origin().host, request);
}

api::Report QueryMatrix(const ProjectState& snapshot, const api::PlatformQuery& query) {
  api::MatrixRequest request;
  *request.mutable_context() = snapshot.origin().pinned;
  request.mutable_context()->set_platform(query.platform());
  return Matrix(snapshot.origin().host, request);
}

api::Report QuerySave(const ProjectState& snapshot, const api::SaveQuery& query) {
  std::array<api::ChangeRequest, 3> parts;
  *parts[0].mutable_context() = snapshot.origin().pinned;
  parts[0].mutable_context()->set_platform(query.platform());
  parts[0].set_force(query.force());
  parts[0].set_action(api::ChangeRequest::reset);
  *parts[0].mutable_features() = query.reset();
  *parts[0].mutable_assignments() = query.set();
  *parts[0].mutable_assume() = query.assume();
  parts[1].set_action(api::ChangeRequest::enable);
  *parts[1].mutable_features() = query.enable();
  parts[2].set_action(api::ChangeRequest::disable);
  *parts[2].mutable_features() = query.disable();
  return ChangeTogether(snapshot.origin().host, parts);
}

}  // namespace tfconfig
