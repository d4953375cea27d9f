// Other ways into the operations, for a caller that keeps a project open and asks it many things.
#pragma once

#include <span>
#include <string>

#include "service/answers/question.h"
#include "service/api/outcome.h"

namespace tfconfig {

struct CheckManner {
  bool solves = true;
  // On all platforms, report only the first of each column, which then agree in every value too.
  bool is_brief = false;
};

// The features or the refusal, on the question's platform or on all that its context asks for.
// Returns the solution, if there is one platform and the requests hold there.
std::optional<Configuration> AnswerCheck(const Question& question, const CheckManner& manner,
                                         Survey& survey, api::Report& report,
                                         Diagnostics& diagnostics);

api::Report CheckWith(Access access, Host& host, const api::CheckRequest& request);

Outcome AnswerList(const Question& question, Survey& survey, api::Report& report,
                   Diagnostics& diagnostics);

// `name` is a feature's, a setting's, a probe's or a variable's; or it is SETTING=CHOICE.
Outcome AnswerWhy(const Question& question, const std::string& name, bool explains_opposite,
                  Survey& survey, api::Report& report, Diagnostics& diagnostics);

// EmitText, without opening the project.
api::Report AnswerEmit(const Project& project, const std::string& kind);

// Change with several actions, made all or not at all. The first part gives the context and
// `force`.
api::Report ChangeTogether(Host& host, std::span<const api::ChangeRequest> parts);

}  // namespace tfconfig
