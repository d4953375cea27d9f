// The step that queries about requests share: from the query to a Question.
#pragma once

#include "absl/functional/function_ref.h"
#include "service/answers/question.h"
#include "service/api/outcome.h"
#include "service/api/serve.pb.h"
#include "service/server/live/live_project.h"

namespace tfconfig {

using QuestionBody = absl::FunctionRef<Outcome(const Question&, api::Report&, Diagnostics&)>;

// Whether it is about other requests than the saved ones.
bool AsksWhatIf(const api::ResolveQuery& query);

// Like RunOperation. It runs the body only if the query is sound.
api::Report AskSnapshot(const ProjectState& snapshot, const api::ResolveQuery& query,
                        bool allows_all, QuestionBody body);

// Puts what loading had to say, such as which catalogue is in use, before the report's diagnostics.
api::Report WithOpeningDiagnostics(const ProjectState& snapshot, api::Report report);

}  // namespace tfconfig
