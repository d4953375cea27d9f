// The answers for a workspace in which another program, such as configure.py, wrote the local
// bazelrc. Bazel then builds what that file says, whatever was saved.
#pragma once

#include "service/answers/question.h"

namespace tfconfig {

// If the workspace is such a one, makes the question one about that file, and says so.
void AskAboutForeignRc(Question& question, Diagnostics& diagnostics);

// RecallSettings, or for such a question the values that the file gives.
SettingValues SettingsFor(const Question& question, const Configuration& solution,
                          Diagnostics& diagnostics);

}  // namespace tfconfig
