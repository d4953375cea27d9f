// Other ways into the operations, for a caller that keeps a project open and asks it many things.
#pragma once

#include <span>
#include <string>

#include "service/answers/question.h"
#include "service/api/outcome.h"

namespace tfconfig {

// The features or the refusal, on the question's platform or on all that its context asks for.
// Returns the solution, if there is one platform and the requests hold there.
std::optional<Configuration> AnswerCheck(const Question& question, bool solve, Survey& survey,
                                         api::Report& report, Diagnostics& diagnostics);

Outcome AnswerList(const Question& question, Survey& survey, api::Report& report,
                   Diagnostics& diagnostics);

// `name` is a feature's, a setting's or a variable's.
Outcome AnswerWhy(const Question& question, const std::string& name, bool explains_opposite,
                  Survey& survey, api::Report& report, Diagnostics& diagnostics);

// EmitText, without opening the project.
api::Report AnswerEmit(const Project& project, const std::string& kind);

// Change with several actions, made all or not at all. The first part gives the context and
// `force`.
api::Report ChangeTogether(Host& host, std::span<const api::ChangeRequest> parts);

}  // namespace tfconfig
