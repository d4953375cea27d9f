#include "cli/command.h"
#include "cli/print.h"
#include "service/commands/operations.h"

namespace tfconfig {
namespace {

void PrintWhy(const api::Report& report, Terminal& terminal) {
  const api::Explanation& explanation = report.explanation();
  terminal.Line(terminal.Paint(Style::kBold, Title(report)));
  PrintSteps(explanation.steps(), "  ", terminal);
  for (const api::Setting& setting : report.settings()) {
    for (const std::string& line : setting.definition().bazel()) terminal.Line("Bazel: ", line);
    for (const std::string& flag : setting.definition().cmake()) terminal.Line("CMake: ", flag);
  }
  if (explanation.command().empty()) return;
  const std::string command = absl::StrCat("\n`", explanation.command(), "` would ");
  if (explanation.has_refusal()) {
    terminal.Line(command, "be refused:");
    PrintReasonsAndFixes(explanation.refusal(), terminal);
    return;
  }
  if (explanation.is_ignored()) return terminal.Line(command, "be ignored, and leave it off.");
  terminal.Line(command, explanation.effects().empty() && explanation.settings().empty()
                             ? "change nothing else."
                             : "also change:");
  terminal.Table(Mapped(explanation.effects(), FeatureRow));
  terminal.Table(Mapped(explanation.settings(), SettingRow));
}

api::Report RunWhy(Host& host, const Arguments& arguments) {
  api::WhyRequest request;
  *request.mutable_context() = arguments.context;
  *request.mutable_what_if() = WhatIfOf(arguments);
  request.set_feature(arguments.operands[0]);
  return Why(host, request);
}

}  // namespace

Command WhyCommand() {
  return {
      .name = "why",
      .summary = "Show the chain behind a feature or a setting, and what would change it",
      .details = R"(Examples:
  tfconfig why cuda
  tfconfig why nccl --platform=windows
  tfconfig why PYTHON_BIN_PATH)",
      .operands = {.name = "NAME",
                   .help = "A feature, a setting, a probe or a variable; or SETTING=CHOICE"},
      .options = WithWhatIfOptions(
          {PlatformOption("An OS or OS_CPU (default: the saved one, else this machine)")}),
      .run = RunWhy,
      .print = PrintWhy,
  };
}

}  // namespace tfconfig
