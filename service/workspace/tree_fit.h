// Reads the workspace's own rc files together with the local lines, as Bazel would, and adds what
// it takes for the result to be the configuration.
#pragma once

#include <vector>

#include "emitters/local_files.h"
#include "engine/configure/build_inputs.h"
#include "service/workspace/project.h"

namespace tfconfig {

struct SettingLine {
  RcLine line;
  Contribution source;
  Location location;
};

// Returns what no line can mend. The features in `left_out` are not the local file's to decide.
std::vector<Diagnostic> FitToTree(const Project& project, const Configuration& solution,
                                  const std::vector<SettingLine>& settings,
                                  const std::vector<FeatureId>& left_out, LocalRcLines& lines);

// The options that a feature lacks of having that state.
std::vector<std::string> CorrectionFor(const Catalogue& catalogue, const Feature& feature, bool on,
                                       const OptionsInEffect& options);

// What the command's arguments lack of giving every feature its state in the configuration.
std::vector<std::string> CorrectionsFor(const Catalogue& catalogue,
                                        const Configuration& configuration, const OwnRc& rc,
                                        const BazelCommand& command);

}  // namespace tfconfig
