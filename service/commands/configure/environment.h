// What the environment says of features and settings.
#pragma once

#include "engine/configure/values.h"
#include "service/answers/question.h"

namespace tfconfig {

// Adds the requests of the variables: after the saved ones, and before those of the command line.
void AddEnvironmentRequests(Question& question, Diagnostics& diagnostics);

// As typed. A variable that is empty counts as unset.
std::optional<Given> VariableOf(const Host& host, const Setting& setting);

// A blank value, if the setting keeps those and one of its variables is set but empty.
std::optional<Given> BlankVariableOf(const Host& host, const Setting& setting);

// Tells of each variable that looks meant for this project, and has done nothing.
void ReportUnusedVariables(const Project& project, const SettingValues& values,
                           Diagnostics& diagnostics);

}  // namespace tfconfig
