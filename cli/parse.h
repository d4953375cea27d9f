// The command line. CLI11 stays behind this.
#pragma once

#include <string>
#include <vector>

#include "cli/command.h"

namespace tfconfig {

struct CommandLineInput {
  const Command* command = nullptr;  // Null if there is nothing to run.
  Arguments arguments;               // Its format is set even after an error.
  std::string colour = "auto";
  std::string help_text;  // What --help or --version asked for.
  std::string error;
  std::string hint;
};

// `words` has no program name.
CommandLineInput ParseCommandLine(const std::vector<Command>& commands,
                                  std::vector<std::string> words);

}  // namespace tfconfig
