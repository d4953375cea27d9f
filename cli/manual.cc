#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "cli/command.h"

namespace tfconfig {
namespace {

constexpr string_view kOpening = R"(.TH TFCONFIG 1 "" "tfconfig )" TFCONFIG_VERSION R"("
.SH NAME
tfconfig \- one catalogue of optional features for Bazel and CMake
.SH SYNOPSIS
.B tfconfig
.I COMMAND
.RI [ OPTION ...]
.SH DESCRIPTION
tfconfig turns one YAML catalogue of a project's optional components into bazelrc
configs, config_settings, macros and CMake options that all give the same answer.
Its solver finds what a request needs, or says why it cannot hold.
It also lints select() in every configuration, and stands in for TensorFlow's
configure.py.
.SH OPTIONS
Every command takes these.
)";

constexpr string_view kClosing = R"(.SH EXIT STATUS
.TP
.B 0
Fine.
.TP
.B 1
The answer is no: requests cannot hold, files are stale, or lint found errors.
.TP
.B 2
Bad usage or input, a faulty catalogue included.
.SH ENVIRONMENT
.TP
.B NO_COLOR
Turns colour off.
.PP
.B tfconfig list
shows the variables that
.B configure
reads.
.SH FILES
.TP
.I tfconfig.yaml
The catalogue, at the top of the project.
.TP
.I tfconfig/
What
.B generate
writes.
Commit it.
.TP
.I tfconfig.local.yaml
Your saved requests and settings.
.TP
.IR .tf_configure.bazelrc ", " .tf_configure.cmake
Their solution, for each build.
.SH SEE ALSO
The full manual is in
.IR share/doc/tfconfig ,
under the prefix that holds this page.
)";

// A line of text, in which nothing is a request to roff and all can be copied into a shell.
std::string Line(string_view text) {
  const std::string escaped =
      absl::StrReplaceAll(text, {{"\\", "\\e"}, {"-", "\\-"}, {"'", "\\(aq"}, {"`", "\\(ga"}});
  return absl::StrCat("\\&", escaped, "\n");
}

void AddEntry(const std::string& term, const std::string& help, std::string& page) {
  absl::StrAppend(&page, ".TP\n.B\n", Line(term), Line(help));
}

void AddOptions(const std::vector<Parameter>& options, std::string& page) {
  for (const Parameter& option : options) {
    AddEntry(absl::StrCat(option.name, option.value_name.empty() ? "" : "=", option.value_name),
             option.help, page);
  }
}

void AddCommand(const Command& command, std::string& page) {
  absl::StrAppend(&page, ".SS tfconfig ", command.name, "\n", Line(command.summary + "."));
  if (const Operands& operands = command.operands; !operands.name.empty()) {
    const std::string term = operands.name + (operands.is_list ? "..." : "");
    AddEntry(operands.is_required ? term : "[" + term + "]", operands.help, page);
  }
  AddOptions(command.options, page);
  for (const string_view paragraph : absl::StrSplit(command.details, "\n\n")) {
    const bool is_laid_out = absl::StrContains(paragraph, "\n  ");
    page += is_laid_out ? ".PP\n.nf\n" : ".PP\n";
    for (const string_view line : absl::StrSplit(paragraph, '\n')) page += Line(line);
    if (is_laid_out) page += ".fi\n";
  }
}

}  // namespace

std::string ManPage(const std::vector<Command>& commands) {
  std::string page(kOpening);
  AddOptions(CommonOptions(), page);
  page += ".SH COMMANDS\n";
  for (const Command& command : commands) AddCommand(command, page);
  return absl::StrCat(page, kClosing);
}

}  // namespace tfconfig
