#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "cli/command.h"
#include "cli/print.h"
#include "service/commands/operations.h"

namespace tfconfig {
namespace {

Style StyleOfDiffLine(string_view line) {
  if (absl::StartsWith(line, "--- ") || absl::StartsWith(line, "+++ ")) return Style::kBold;
  if (line[0] == '@') return Style::kCyan;
  return line[0] == '+' ? Style::kGreen : line[0] == '-' ? Style::kRed : Style::kPlain;
}

void PrintGenerate(const api::Report& report, Terminal& terminal) {
  for (const api::File& file : report.files()) {
    for (const string_view line : absl::StrSplit(file.diff(), '\n', absl::SkipEmpty())) {
      terminal.Line(terminal.Paint(StyleOfDiffLine(line), line));
    }
  }
  if (PrintWrittenFiles(report, terminal) == 0 && report.ok()) {
    terminal.Line(Counted(report.files_size(), "file"), " up to date");
  }
}

api::Report RunGenerate(Host& host, const Arguments& arguments) {
  api::GenerateRequest request;
  *request.mutable_context() = arguments.context;
  request.set_check(arguments.Has("--check"));
  request.set_force(arguments.Has("--force"));
  request.set_fail_if_created(arguments.Has("--fail-if-created"));
  return Generate(host, request);
}

}  // namespace

Command GenerateCommand() {
  return {
      .name = "generate",
      .summary = "Write the Bazel and CMake files that you commit",
      .details = R"(The catalogue's `outputs` say where. In a file with the comment lines
'tfconfig: begin KIND' and 'tfconfig: end KIND', only the text between them is replaced.

Examples:
  tfconfig generate
  tfconfig generate --check      For CI)",
      .options = {{Parameter::Kind::kFlag, "--check", "",
                   "Write nothing: show the drift as a diff, and exit with 1 if there is any"},
                  {Parameter::Kind::kFlag, "--fail-if-created", "",
                   "Exit with 1 if an output is new, which git has yet to be told of"},
                  ForceOption()},
      .run = RunGenerate,
      .print = PrintGenerate,
  };
}

}  // namespace tfconfig
