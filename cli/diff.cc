#include "cli/command.h"
#include "service/commands/diff/text.h"
#include "service/commands/operations.h"

namespace tfconfig {
namespace {

void PrintDiff(const api::Report& report, Terminal& terminal) {
  terminal.Line(terminal.Paint(Style::kBold, TitleOf(report.comparison())));
  string_view heading;
  for (const DiffItem& item : ItemsOf(report.comparison())) {
    if (item.heading != heading) terminal.Line(terminal.Paint(Style::kBold, item.heading));
    heading = item.heading;
    terminal.Line(item.is_breaking ? terminal.Paint(Style::kRed, "! ") : "  ", item.text);
    for (const std::string& use : item.uses) terminal.Line("    ", use);
  }
  terminal.Line(VerdictOf(report.comparison()),
                report.comparison().breaking() ? " Those lines start with '!'." : "");
}

api::Report RunDiff(Host& host, const Arguments& arguments) {
  api::DiffRequest request;
  *request.mutable_context() = arguments.context;
  for (const std::string& revision : arguments.operands) request.add_revisions(revision);
  request.set_check(arguments.Has("--check"));
  return Diff(host, request);
}

}  // namespace

Command DiffCommand() {
  return {
      .name = "diff",
      .summary = "Say what a change to the catalogue does to configurations",
      .details = R"(Compares two git revisions, or one with the working tree. Writes nothing.
--format=markdown prints the answer for a pull request.

Examples:
  tfconfig diff HEAD                         What you have not committed yet
  tfconfig diff v1.0 v2.0
  tfconfig diff origin/main... --check       What this branch does, as a check in CI)",
      .operands = {.name = "REV", .help = "One or two, or A..B or A...B", .is_list = true},
      .options = {{Parameter::Kind::kFlag, "--check", "",
                   "Exit with 1 if the change breaks what was valid"}},
      .run = RunDiff,
      .print = PrintDiff,
      .formats = {{"markdown", DiffAsMarkdown}},
  };
}

}  // namespace tfconfig
