#include <algorithm>

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "cli/command.h"
#include "cli/print.h"
#include "service/commands/operations.h"

namespace tfconfig {
namespace {

Styled CellText(const api::Column& column, int row) {
  if (column.cells(row) == api::Column::unavailable) return {"-", Style::kDim};
  if (!column.ok()) return {"x", Style::kRed};
  return column.cells(row) == api::Column::on ? Styled{"on", Style::kGreen} : Styled{"off"};
}

void PrintFailingColumns(const api::Report& report, Terminal& terminal) {
  for (const api::Column& column : report.table().columns()) {
    if (column.ok()) continue;
    const api::Report& first =
        *std::ranges::find(report.platforms(), column.platforms(0), &api::Report::platform);
    terminal.Line(terminal.Paint(Style::kRed, "x"), " ", column.title(), ": ",
                  absl::StrJoin(Mapped(first.refusal().reasons(), &api::Step::text), "; "));
  }
}

void PrintTable(const api::Report& report, Terminal& terminal) {
  const api::Table& table = report.table();
  // A column for several platforms has each on a line of its own.
  std::vector<std::vector<Styled>> rows;
  for (int i = 0; i < table.columns_size(); ++i) {
    const std::vector<std::string> names = absl::StrSplit(table.columns(i).title(), ", ");
    rows.resize(std::max(rows.size(), names.size()), std::vector<Styled>(table.columns_size() + 1));
    for (size_t line = 0; line < names.size(); ++line)
      rows[line][i + 1] = {names[line], Style::kBold};
  }
  for (int i = 0; i < table.features_size(); ++i) {
    rows.push_back({{table.features(i)}});
    for (const api::Column& column : table.columns()) rows.back().push_back(CellText(column, i));
  }
  terminal.Table(rows);
  terminal.Line(terminal.Paint(Style::kDim, "- cannot be enabled there"));
  if (report.platforms_size() > 0 && report.platforms(0).probes_size() > 0)
    terminal.Line(terminal.Paint(Style::kDim, "Probes are assumed; `tfconfig check` shows how"));
  PrintFailingColumns(report, terminal);
}

void PrintCheck(const api::Report& report, Terminal& terminal) {
  terminal.Line(terminal.Paint(Style::kBold, Title(report)));
  if (report.has_table()) return PrintTable(report, terminal);
  std::vector<std::vector<Styled>> rows = Mapped(report.features(), FeatureRow);
  for (const api::Setting& setting : report.settings())
    rows.push_back(
        {{setting.name()}, {setting.value().empty() ? "-" : setting.value()}, {setting.reason()}});
  for (const api::Probe& probe : report.probes())
    rows.push_back({{probe.name(), Style::kDim},
                    {probe.holds() ? "yes" : "no", Style::kDim},
                    {probe.reason(), Style::kDim}});
  terminal.Table(rows);
}

api::Report RunCheck(Host& host, const Arguments& arguments) {
  api::CheckRequest request;
  *request.mutable_context() = arguments.context;
  *request.mutable_what_if() = WhatIfOf(arguments);
  request.set_no_solve(arguments.Has("--no-solve"));
  return Check(host, request);
}

}  // namespace

Command CheckCommand() {
  return {
      .name = "check",
      .summary = "Show each feature's state and reason; check the catalogue and its outputs",
      .details = R"(Writes nothing. Exits with 1 if the requests cannot hold or an output is stale.

Examples:
  tfconfig check --platform=windows
  tfconfig check --platform=all           The table of features by platform
  tfconfig check --enable=nccl --disable=cuda)",
      .options = WithWhatIfOptions(
          {PlatformOption("An OS, OS_CPU, or all (default: the saved one, else this machine)"),
           {Parameter::Kind::kFlag, "--no-solve", "", "Add no switches: answer as a build would"}}),
      .run = RunCheck,
      .print = PrintCheck,
  };
}

}  // namespace tfconfig
