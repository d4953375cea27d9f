// The requests and the platform that a command asks about, and the answer as a report.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/solver/explain.h"
#include "service/answers/settings.h"
#include "service/workspace/project.h"

namespace tfconfig {

struct Question {
  const Project& project;
  const SavedRequests& saved;
  const api::Context& context;
  Requests requests;
  Platform platform;
  // The command saves its requests, so leaving them all out is no fix.
  bool saves = false;
  // Saved requests that the command resets. A fix that resets others must name these too.
  std::vector<std::string> resetting;
  // Another program wrote the local bazelrc, and the question is what that sets.
  bool is_of_foreign_rc = false;
  TriedValues tried;
  // The asker applies a fix to the question itself, so it need not be one that a command can save.
  bool takes_any_fix = false;
};

// From the saved requests or a profile, and --enable, --disable, --set and --assume.
// With --platform=all, the
// question's platform is the host. Empty after an error.
std::optional<Question> ReadQuestion(const ProjectWithRequests& opened, const api::Context& context,
                                     const api::WhatIf& what_if, bool allows_all,
                                     Diagnostics& diagnostics);

// Warns if the catalogue's `supported` leaves the platform out.
void WarnIfUnsupported(const Question& question, Diagnostics& diagnostics);

// The solution; or if there is none, what a build would make of the requests alone, with errors.
Configuration SolveOrEvaluate(const Question& question);

// Sets the report's project, platform, features and probes.
void DescribeFeatures(const Question& question, const Configuration& configuration, Survey& survey,
                      api::Report& report);

// Adds the committed settings alone, for which neither the machine nor the saved file is needed.
void DescribeCommittedSettings(const Question& question, const Configuration& configuration,
                               google::protobuf::RepeatedPtrField<api::Setting>& settings);

// Adds its choices to each committed setting of the report.
void DescribeChoices(const Question& question, const Configuration& configuration, Survey& survey,
                     api::Report& report);

// Adds a request for each that is of a committed setting.
void AddValueRequests(const Assignments& assignments, Question& question);

void AddStep(const Step& step, google::protobuf::RepeatedPtrField<api::Step>& steps);

}  // namespace tfconfig
