#include "cli/command.h"
#include "cli/complete.h"
#include "cli/console.h"
#include "cli/parse.h"
#include "cli/print.h"
#include "service/api/json.h"
#include "service/api/outcome.h"

namespace tfconfig {
namespace {

constexpr int kBadInput = static_cast<int>(Outcome::kBadInput);

Terminal OpenTerminal(std::FILE* stream, const Host& host, const std::string& colour) {
  const bool is_wanted =
      colour == "always" || (colour != "never" && host.Environment("TERM") != "dumb" &&
                             host.Environment("NO_COLOR").value_or("").empty());
  return {stream, is_wanted && (EnableColour(stream) || colour == "always")};
}

// The answer goes to stdout, and all else to stderr: which catalogue first, and faults last.
void PrintText(const api::Report& report, const Command* command, Terminal& out, Terminal& err) {
  for (const api::Diagnostic& diagnostic : report.diagnostics()) {
    if (diagnostic.role() == api::Diagnostic::preamble) PrintDiagnostic(diagnostic, err);
  }
  err.Flush();
  if (report.exit_code() != kBadInput) command->print(report, out);
  out.Flush();
  if (report.exit_code() != kBadInput && command->prints_diagnostics) return;
  for (const api::Diagnostic& diagnostic : report.diagnostics()) {
    if (diagnostic.role() != api::Diagnostic::preamble &&
        diagnostic.role() != api::Diagnostic::refusal) {
      PrintDiagnostic(diagnostic, err);
    }
  }
  if (report.has_refusal()) {
    err.Line(err.Paint(Style::kRed, "error:"), " ", report.refusal().message());
    PrintReasonsAndFixes(report.refusal(), err);
  }
}

void SayWhyWeWait(const std::string& folder) {
  Terminal err(stderr, false);
  err.Line("note: waiting for another tfconfig command, which holds the lock on ", folder);
  err.Flush();
}

int Main(std::vector<std::string> words) {
  const std::unique_ptr<Host> host = MakeSystemHost(SayWhyWeWait);
  const std::vector<Command> commands = AllCommands();
  if (!words.empty() && (words[0] == "__complete" || words[0] == "__manual")) {
    Terminal out(stdout, false);
    out.Write(words[0] == "__manual"
                  ? ManPage(commands)
                  : Completions(*host, commands, {words.begin() + 1, words.end()}));
    return out.Flush() ? 0 : kBadInput;
  }
  const CommandLineInput input = ParseCommandLine(commands, std::move(words));
  Terminal out = OpenTerminal(stdout, *host, input.colour);
  Terminal err = OpenTerminal(stderr, *host, input.colour);

  int exit_code = 0;
  if (input.error.empty() && !input.help_text.empty()) {
    out.Write(input.help_text);
  } else {
    const api::Report report = input.error.empty() ? input.command->run(*host, input.arguments)
                                                   : UsageReport(input.error, input.hint);
    exit_code = report.exit_code();
    if (report.ok() && !input.command->print) return 0;  // It has printed while it ran.
    if (input.arguments.format == "json") {
      out.Write(ToJson(report));
    } else if (exit_code != kBadInput && input.arguments.format != "text") {
      out.Write(input.command->formats.at(input.arguments.format)(report));
      for (const api::Diagnostic& diagnostic : report.diagnostics()) {
        if (!input.command->prints_diagnostics) PrintDiagnostic(diagnostic, err);
      }
    } else if (!input.help_text.empty()) {
      err.Write(input.help_text);
    } else {
      PrintText(report, input.command, out, err);
    }
  }
  if (!out.Flush()) {
    err.Line("error: cannot write to standard output");
    exit_code = kBadInput;
  }
  err.Flush();
  return exit_code;
}

}  // namespace
}  // namespace tfconfig

// NOLINTNEXTLINE(bugprone-exception-escape): CLI11 throws past us only if our tables are wrong.
int main(int argc, char** argv) { return tfconfig::Main(tfconfig::WordsOfCommandLine(argc, argv)); }
