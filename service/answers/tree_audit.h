// Whether a workspace whose builds follow its own files will really build a configuration.
#pragma once

#include "service/answers/question.h"

namespace tfconfig {

// Reports what its rc files overrule, a switch that its BUILD files ignore, and a select at which
// Bazel would stop. False after an error.
bool AuditTree(const Question& question, const Configuration& solution, const SettingValues& values,
               Diagnostics& diagnostics);

// For a checkout without a local bazelrc: the features that only that file would bring about.
void WarnOfUnwrittenDefaults(const Question& question, const Configuration& solution,
                             Diagnostics& diagnostics);

}  // namespace tfconfig
