// Whether a workspace whose builds follow its own files will really build a configuration.
#pragma once

#include "service/answers/question.h"

namespace tfconfig {

// Reports what its rc files overrule, a switch that its BUILD files ignore, and a select at which
// Bazel would stop. False after an error.
bool AuditTree(const Question& question, const Configuration& solution, const SettingValues& values,
               Diagnostics& diagnostics);

// The lines of a checkout's rc files that Bazel would misread or stop at. They are no errors, since
// an imported file may be made later, and a config be that of a home or system rc.
void WarnOfBrokenLines(const Question& question, Diagnostics& diagnostics);

// For a checkout without a local bazelrc: the features that only that file would bring about.
void WarnOfUnwrittenDefaults(const Question& question, const Configuration& solution,
                             Diagnostics& diagnostics);

// The part of that which loads the BUILD files, for a build that has these options.
void AuditTargets(const Project& project, const Configuration& solution, OptionsInEffect options,
                  Diagnostics& diagnostics);

}  // namespace tfconfig
