#include "cli/command.h"
#include "engine/base/lists.h"
#include "service/commands/names.h"
#include "service/commands/operations.h"

namespace tfconfig {
namespace {

api::Report RunEmit(Host& host, const Arguments& arguments) {
  api::EmitRequest request;
  *request.mutable_context() = arguments.context;
  request.set_kind(arguments.operands[0]);
  return EmitText(host, request);
}

}  // namespace

Command EmitCommand() {
  return {
      .name = "emit",
      .summary = "Print one generated file",
      .details = R"(Examples:
  tfconfig emit bazelrc
  tfconfig emit markdown > FEATURES.md
  tfconfig emit schema           The JSON Schema of catalogues, for editors)",
      .operands = {"KIND",
                   ListInWords(Mapped(BuiltInNames(NameKind::kOutput), &KnownName::name), "or")},
      .run = RunEmit,
      .print = [](const api::Report& report, Terminal& terminal) { terminal.Write(report.text()); },
  };
}

}  // namespace tfconfig
