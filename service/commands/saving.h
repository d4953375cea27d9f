// What every command that saves requests does: it solves them, refuses them if they cannot hold,
// and else writes them together with the files that follow from them.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "service/answers/question.h"
#include "service/commands/configure/effects.h"

namespace tfconfig {

// Describes the features in the report. Empty after a refusal. If the requests hold, `settle` may
// first add to them, and must then bring the solution up to date.
std::optional<Configuration> SolveOrRefuse(
    const Question& question, api::Report& report, Diagnostics& diagnostics,
    const std::function<void(Configuration&)>& settle = nullptr);

struct Saving {
  bool force = false;
  bool dry_run = false;
  bool takes_over_bazelrc = false;  // Even if another program wrote it.
  std::string platform;             // If one is being saved.
  FileChanges effects;
};

// The saved requests must have had their edits applied. Writes nothing after any error.
bool Save(const Question& question, const Configuration& solution, const Values& values,
          Saving saving, api::Report& report, Diagnostics& diagnostics);

}  // namespace tfconfig
