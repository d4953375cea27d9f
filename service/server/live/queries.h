// The operations as a server offers them: on a project that is already open, and for a client that
// may name no file. Each needs a snapshot that opened without error.
#pragma once

#include "service/api/serve.pb.h"
#include "service/server/live/live_project.h"

namespace tfconfig {

// These answer from memory.
api::Report QueryCatalogue(const ProjectState& snapshot, const api::PlatformQuery& query);
api::Report QueryResolve(const ProjectState& snapshot, const api::ResolveQuery& query);
api::Report QueryWhy(const ProjectState& snapshot, const api::ResolveQuery& query);
api::FlagsReport QueryFlags(const ProjectState& snapshot, const api::ResolveQuery& query);
api::Graph QueryGraph(const ProjectState& snapshot, const api::EmptyQuery& query);
api::Report QueryEmit(const ProjectState& snapshot, const api::EmitQuery& query);

// These run their commands whole. Loading is a small part of that, and a save must do it under
// lock.
api::Report QueryCheck(const ProjectState& snapshot, const api::EmptyQuery& query);
api::Report QueryLint(const ProjectState& snapshot, const api::LintQuery& query);
api::Report QueryMatrix(const ProjectState& snapshot, const api::PlatformQuery& query);
api::Report QuerySave(const ProjectState& snapshot, const api::SaveQuery& query);

}  // namespace tfconfig
