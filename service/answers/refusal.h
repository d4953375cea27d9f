// The answer "no", with its reasons and fixes as a user reads and types them.
#pragma once

#include "service/answers/question.h"

namespace tfconfig {

// The question's requests must be unable to hold. Returns the place of the first reason.
Location DescribeRefusal(const Question& question, api::Refusal& refusal);

// The same as the report's own answer, and as a diagnostic for programs that read only those.
void Refuse(const Question& question, api::Report& report, Diagnostics& diagnostics);

// "tfconfig enable nccl", with the --workspace and --catalogue that this command was given.
std::string CommandLine(const api::Context& context, string_view command,
                        const std::vector<std::string>& arguments);

}  // namespace tfconfig
