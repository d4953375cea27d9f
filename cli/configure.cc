#include "absl/strings/str_join.h"
#include "cli/command.h"
#include "cli/console.h"
#include "cli/print.h"
#include "service/commands/operations.h"

namespace tfconfig {
namespace {

// Questions go to stderr, so that they are seen when the summary goes to a log.
std::optional<std::string> AskOnTerminal(const Prompt& prompt) {
  Terminal terminal(stderr, false);
  for (const std::string& fault : prompt.faults) terminal.Line(Printable(fault));
  terminal.Write(Printable(absl::StrCat(prompt.question, " [", prompt.choices, "]: ")));
  terminal.Flush();
  if (std::optional<std::string> line = ReadTypedLine()) return line;
  terminal.Line();
  terminal.Flush();
  return std::nullopt;
}

api::Report RunConfigure(Host& host, const Arguments& arguments) {
  api::ConfigureRequest request;
  *request.mutable_context() = arguments.context;
  *request.mutable_what_if() = WhatIfOf(arguments);
  request.mutable_assignments()->Add(arguments.operands.begin(), arguments.operands.end());
  request.mutable_what_if()->clear_set();
  for (const std::string& assignment : arguments.All("--set")) request.add_assignments(assignment);
  request.set_dry_run(arguments.Has("--dry-run"));
  request.set_force(arguments.Has("--force"));
  const bool may_ask = !arguments.Has("--yes") && arguments.format == "text" && IsTerminal(stdin) &&
                       IsTerminal(stderr);
  return Configure(host, request, may_ask ? AskOnTerminal : Ask());
}

void PrintSection(string_view title, const std::vector<std::vector<Styled>>& rows,
                  Terminal& terminal) {
  if (rows.empty()) return;
  terminal.Line(terminal.Paint(Style::kBold, title));
  terminal.Table(rows);
}

void PrintPlan(const api::Report& report, Terminal& terminal) {
  for (const api::File& file : report.files()) {
    if (file.state() == api::File::unchanged) continue;
    if (file.state() == api::File::deleted) {
      terminal.Line("would delete ", file.path());
    } else if (file.has_target()) {
      terminal.Line("would link ", file.path(), " -> ", file.target());
    } else {
      terminal.Line("would write ", file.path());
      terminal.Write(file.diff());
    }
  }
  terminal.Line("This was a dry run: no file has changed.");
}

void PrintSummary(const api::Report& report, Terminal& terminal) {
  if (!report.ok()) return;
  std::vector<std::vector<Styled>> rows;
  for (const api::Feature& feature : report.features()) {
    if (feature.enabled()) rows.push_back(FeatureRow(feature));
  }
  terminal.Line(terminal.Paint(Style::kBold, Title(report)),
                rows.empty() ? ": no feature is on" : "");
  terminal.Table(rows);
  rows.clear();
  for (const api::Setting& setting : report.settings()) {
    if (!setting.value().empty()) rows.push_back(SettingRow(setting));
  }
  PrintSection("Settings", rows, terminal);
  if (report.summary().dry_run()) return PrintPlan(report, terminal);

  rows.clear();
  for (const api::Fact& config : report.summary().configs()) {
    rows.push_back({{"--config=" + config.name()}, {config.value(), Style::kDim}});
  }
  PrintSection("To change one Bazel command", rows, terminal);
  if (PrintWrittenFiles(report, terminal) == 0) terminal.Line("No file needed to change.");
  if (report.summary().next().empty()) return;
  terminal.Line(terminal.Paint(Style::kGreen, "next:"), " ",
                absl::StrJoin(report.summary().next(), "\n  or: "));
}

}  // namespace

Command ConfigureCommand() {
  return {
      .name = "configure",
      .summary = "Read the environment, find tools and libraries, and set both builds up",
      .details =
          R"(Stands in for TensorFlow's configure.py. A flag beats the environment, which beats
your saved requests, then what is found, then the default. Flags and answers are
saved; variables count until the next run. Questions are asked only on a terminal.

Examples:
  tfconfig configure
  TF_NEED_CUDA=1 tfconfig configure --yes
  tfconfig configure --enable=cuda cuda_compute_capabilities=8.6
  tfconfig configure --platform=android-arm64 --dry-run)",
      .operands = {.name = "NAME=VALUE",
                   .help = "Settings to save; `tfconfig list` shows them",
                   .is_required = false,
                   .is_list = true},
      .options = {{Parameter::Kind::kList, "--enable", "FEATURE",
                   "Ask for this, and save the request"},
                  {Parameter::Kind::kList, "--disable", "FEATURE",
                   "Turn this off, and save the request"},
                  {Parameter::Kind::kValue, "--set", "NAME=VALUE", "The same as the operand"},
                  AssumeOption(", and save that"),
                  {Parameter::Kind::kValue, "--profile", "PROFILE",
                   "Use a profile instead of your saved requests, until the next run"},
                  PlatformOption("Configure for this OS or OS_CPU, and save it for later commands"),
                  {Parameter::Kind::kFlag, "--yes", "", "Ask nothing, and take the defaults"},
                  {Parameter::Kind::kFlag, "--dry-run", "",
                   "Show what would be written, and write nothing"},
                  ForceOption()},
      .run = RunConfigure,
      .print = PrintSummary,
  };
}

}  // namespace tfconfig
