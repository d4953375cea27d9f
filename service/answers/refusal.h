// The answer "no", with its reasons and fixes as a user reads and types them.
#pragma once

#include <functional>

#include "service/answers/question.h"

namespace tfconfig {

// The question's requests must be unable to hold. Returns the place of the first reason.
Location DescribeRefusal(const Question& question, api::Refusal& refusal);

// The same as the report's own answer, and as a diagnostic for programs that read only those.
void Refuse(const Question& question, api::Report& report, Diagnostics& diagnostics);

// Describes the features in the report, and refuses if the requests cannot hold. If they can,
// `settle` may first add to them, and must then bring the solution up to date.
std::optional<Configuration> SolveOrRefuse(
    const Question& question, Survey& survey, api::Report& report, Diagnostics& diagnostics,
    const std::function<void(Configuration&)>& settle = nullptr);

// "tfconfig enable nccl", with the --workspace and --catalogue that this command was given.
std::string CommandLine(const api::Context& context, string_view command,
                        const std::vector<std::string>& arguments);

}  // namespace tfconfig
