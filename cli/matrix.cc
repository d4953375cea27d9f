#include "absl/strings/str_join.h"
#include "cli/command.h"
#include "service/api/json.h"
#include "service/commands/operations.h"

namespace tfconfig {
namespace {

void PrintMatrix(const api::Report& report, Terminal& terminal) {
  if (!report.has_matrix()) return;
  for (const api::MatrixRow& row : report.matrix().include()) {
    terminal.Line(terminal.Paint(Style::kBold, row.name()),
                  row.profile().empty() ? "" : ", a profile, on " + row.platform());
    const auto add = [&](string_view label, const std::string& text) {
      if (!text.empty()) terminal.Line("  ", terminal.Paint(Style::kDim, Padded(label, 7)), text);
    };
    add("on", row.features().empty() ? "nothing" : absl::StrJoin(row.features(), " "));
    add("values", absl::StrJoin(row.settings(), " "));
    add("needs",
        absl::StrCat(row.compiler(), row.compiler().empty() || row.probes().empty() ? "" : " ",
                     absl::StrJoin(row.probes(), " ")));
    add("bazel", row.bazel());
    add("cmake", row.cmake());
  }
  terminal.Line("Every possible pair occurs in ", Counted(report.matrix().include_size(), "row"),
                ".");
}

// On one line, as $GITHUB_OUTPUT wants it.
std::string ForGitHub(const api::Report& report) { return ToCompactJson(report.matrix()) + "\n"; }

api::Report RunMatrix(Host& host, const Arguments& arguments) {
  api::MatrixRequest request;
  *request.mutable_context() = arguments.context;
  request.mutable_context()->set_platform(absl::StrJoin(arguments.All(kPlatformOption), ","));
  return Matrix(host, request);
}

}  // namespace

Command MatrixCommand() {
  return {
      .name = "matrix",
      .summary = "Print a few configurations that test every pair of feature values and platform",
      .details = R"help(The profiles come first. The same catalogue always gives the same rows.
--format=github prints one line that is a `strategy.matrix` of GitHub Actions.

Examples:
  tfconfig matrix --platform=linux,windows,macos_arm64
  echo "matrix=$(tfconfig matrix --format=github)" >> "$GITHUB_OUTPUT")help",
      .options = {{Parameter::Kind::kList, kPlatformOption, "PLATFORM",
                   "An OS or OS_CPU, or several (default: all that are supported)"}},
      .run = RunMatrix,
      .print = PrintMatrix,
      .formats = {{"github", ForGitHub}},
  };
}

}  // namespace tfconfig
