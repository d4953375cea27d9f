// A command is one file that defines one of these, and one row in commands.cc.
#pragma once

#include <array>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "cli/terminal.h"
#include "engine/host/host.h"
#include "service/api/operations.pb.h"
#include "service/api/report.pb.h"

namespace tfconfig {

struct Parameter {
  enum class Kind {
    kFlag,
    kValue,
    kList,  // May be repeated, and takes values separated by commas.
  };

  Kind kind;
  std::string name;        // "--enable".
  std::string value_name;  // "FEATURE". It also tells completion what to offer.
  std::string help;
};

struct Operands {
  std::string name;  // Empty if the command takes none.
  std::string help;
  bool is_required = true;
  bool is_list = false;
};

// What the user typed.
struct Arguments {
  api::Context context;
  std::string format = "text";
  std::vector<std::string> operands;
  std::map<std::string, std::vector<std::string>> options;  // Those that were given.

  bool Has(const std::string& option) const { return options.contains(option); }
  std::vector<std::string> All(const std::string& option) const;
  std::string Last(const std::string& option) const;  // The last one, or empty.
};

// Drops blanks and empty items. CLI11's own delimiter would let "--enable=," take the next
// argument.
std::vector<std::string> SplitAtCommas(const std::vector<std::string>& lists);

struct Command {
  std::string name;
  std::string summary;
  std::string details;  // Shown below the options in the command's help: more text, and examples.
  Operands operands;
  std::vector<Parameter> options;
  std::function<api::Report(Host&, const Arguments&)> run;
  // Prints what is particular to the command, in the text format. Diagnostics and a refusal are
  // printed after it. It is not called after bad input, and is absent if `run` prints.
  std::function<void(const api::Report&, Terminal&)> print;
  bool prints_diagnostics = false;  // They are its answer, so `print` shows them itself.
  // What --format takes besides text and json. After bad input these give way to text.
  std::map<std::string, std::function<std::string(const api::Report&)>> formats;
};

// In the order of the help.
std::vector<Command> AllCommands();

// Options that every command has, and what --color and --format take. `command` may be null.
std::vector<Parameter> CommonOptions();
inline constexpr std::array<string_view, 3> kColourChoices = {"auto", "always", "never"};
std::vector<std::string> FormatsOf(const Command* command);

// Options that several commands have.
inline constexpr const char* kPlatformOption = "--platform";
Parameter PlatformOption(const std::string& help);
Parameter ForceOption();
Parameter AssumeOption(const std::string& ending);
std::vector<Parameter> WithWhatIfOptions(std::vector<Parameter> options);
api::WhatIf WhatIfOf(const Arguments& arguments);

// The man page, made of the commands' own help. The build runs `tfconfig __manual` to get it.
std::string ManPage(const std::vector<Command>& commands);

}  // namespace tfconfig
