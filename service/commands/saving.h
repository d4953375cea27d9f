// How every command that saves requests writes them, with the files that follow from them.
#pragma once

#include <string>

#include "service/answers/question.h"
#include "service/commands/configure/effects.h"

namespace tfconfig {

struct Saving {
  bool force = false;
  bool dry_run = false;
  bool takes_over_bazelrc = false;  // Even if another program wrote it.
  std::string platform;             // If one is being saved.
  FileChanges effects;
};

// The saved requests must have had their edits applied. Writes nothing after any error.
bool Save(const Question& question, const Configuration& solution, const SettingValues& values,
          Saving saving, api::Report& report, Diagnostics& diagnostics);

}  // namespace tfconfig
