#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "cli/command.h"
#include "cli/print.h"
#include "service/commands/lint/formats.h"
#include "service/commands/names.h"
#include "service/commands/operations.h"

namespace tfconfig {
namespace {

// "a, b, c and 4 more".
std::string FirstFew(const google::protobuf::RepeatedPtrField<std::string>& all,
                     string_view prefix) {
  constexpr int kShown = 3;
  std::vector<std::string> items;
  for (int i = 0; i < std::min(all.size(), kShown); ++i)
    items.push_back(absl::StrCat(prefix, all[i]));
  if (all.size() > kShown) items.push_back(absl::StrCat(all.size() - kShown, " more"));
  return ListInWords(items);
}

void PrintWhatWasSkipped(const api::LintSummary& summary, Terminal& terminal) {
  const auto line = [&](const auto&... parts) {
    terminal.Line(terminal.Paint(Style::kDim, absl::StrCat(parts...)));
  };
  const int unresolved = summary.selects() - summary.resolved_selects();
  if (unresolved + summary.failed_statements() > 0) {
    line("Not checked: ", Counted(unresolved, "select"), " with unknown keys, and ",
         Counted(summary.failed_statements(), "statement"),
         " that failed. --show-skipped lists them.");
  }
  if (!summary.absent_repositories().empty()) {
    line("Not available: ", FirstFew(summary.absent_repositories(), "@"),
         ". `bazel fetch` or --repo NAME=PATH supplies one.");
  }
  if (!summary.fetched_repositories().empty())
    line("Read as Bazel has fetched them: ", FirstFew(summary.fetched_repositories(), "@"), ".");
  if (!summary.offered_platforms().empty() && summary.files() > 0)
    line("Selects have to cover only ", absl::StrJoin(summary.offered_platforms(), ", "),
         ". --platform adds one.");
  if (!summary.other_workspaces().empty()) {
    line("Left out as workspaces of their own: ", FirstFew(summary.other_workspaces(), ""),
         ". --workspace DIR checks one.");
  }
  if (summary.unused_baseline_entries() > 0) {
    line(Counted(summary.unused_baseline_entries(), "finding"),
         " of the baseline did not occur. --update-baseline drops them.");
  }
}

// The line as it would be.
void PrintCure(const api::Edit& edit, Terminal& terminal) {
  const string_view line = edit.source_line();
  const string_view rest = edit.end_line() == edit.line()
                               ? line.substr(OffsetOfCharacter(line, edit.end_column() - 1))
                               : "";
  const std::string cured =
      absl::StrCat(line.substr(0, OffsetOfCharacter(line, edit.column() - 1)), edit.text(), rest);
  terminal.Line("  ", terminal.Paint(Style::kGreen, "fix:"), " ",
                Printable(absl::StripAsciiWhitespace(cured)));
}

void PrintLint(const api::Report& report, Terminal& terminal) {
  int counts[api::Diagnostic::Severity_ARRAYSIZE] = {};
  int curable = 0;
  for (api::Diagnostic diagnostic : report.diagnostics()) {
    if (diagnostic.role() == api::Diagnostic::preamble) continue;
    ++counts[diagnostic.severity()];
    const bool says_flags =
        diagnostic.message().find(absl::StrJoin(diagnostic.flags(), " ")) != std::string::npos;
    if (says_flags) diagnostic.clear_flags();
    const std::string file =
        diagnostic.line() == 0 && !diagnostic.file().empty() ? diagnostic.file() + ": " : "";
    diagnostic.set_message(absl::StrCat(file, diagnostic.message(), " [", diagnostic.rule(), "]"));
    PrintDiagnostic(diagnostic, terminal);
    for (const api::Edit& edit : diagnostic.edits()) PrintCure(edit, terminal);
    curable += diagnostic.edits().empty() || diagnostic.severity() == api::Diagnostic::note ? 0 : 1;
    terminal.Line();
  }
  PrintWrittenFiles(report, terminal);
  const api::LintSummary& summary = report.lint();
  std::vector<std::string> found = {Counted(counts[api::Diagnostic::error], "error"),
                                    Counted(counts[api::Diagnostic::warning], "warning")};
  if (counts[api::Diagnostic::note] > 0)
    found.push_back(Counted(counts[api::Diagnostic::note], "note"));
  if (summary.fixed() > 0) found.push_back(absl::StrCat(summary.fixed(), " fixed"));
  if (summary.baselined() > 0)
    found.push_back(absl::StrCat(summary.baselined(), " in the baseline"));
  if (summary.suppressed() > 0) found.push_back(absl::StrCat(summary.suppressed(), " suppressed"));
  std::vector<std::string> checked;
  if (summary.files() > 0 || summary.cmake_files() == 0) {
    checked.push_back(absl::StrCat(
        Counted(summary.resolved_selects(), "select"), " in ", Counted(summary.files(), "file"),
        " for Bazel ", summary.bazel_version(), " (", summary.bazel_version_source(), ")"));
  }
  if (summary.cmake_files() > 0) checked.push_back(Counted(summary.cmake_files(), "CMake file"));
  terminal.Line(
      terminal.Paint(report.ok() ? Style::kGreen : Style::kRed, absl::StrJoin(found, ", ")),
      ". Checked ", ListInWords(checked), ".");
  if (curable > 0) terminal.Line("--fix mends ", curable, " of them.");
  PrintWhatWasSkipped(summary, terminal);
}

api::Report RunLint(Host& host, const Arguments& arguments) {
  api::LintRequest request;
  *request.mutable_context() = arguments.context;
  for (const std::string& file : arguments.operands) request.add_files(file);
  for (const std::string& repository : arguments.All("--repo"))
    request.add_repositories(repository);
  for (const std::string& rule : arguments.All("--enable")) request.add_enable(rule);
  for (const std::string& rule : arguments.All("--disable")) request.add_disable(rule);
  request.mutable_context()->clear_platform();
  for (const std::string& name : arguments.All(kPlatformOption)) request.add_platforms(name);
  request.set_bazel_version(arguments.Last("--bazel-version"));
  request.set_cmake(arguments.Last("--cmake"));
  request.set_fix(arguments.Has("--fix"));
  request.set_strict(arguments.Has("--strict"));
  request.set_baseline(arguments.Last("--baseline"));
  request.set_update_baseline(arguments.Has("--update-baseline"));
  request.set_show_skipped(arguments.Has("--show-skipped"));
  return Lint(host, request);
}

std::string Details() {
  std::string rules;
  for (const KnownName& rule : BuiltInNames(NameKind::kLintRule))
    absl::StrAppend(&rules, "  ", Padded(rule.name, 24), rule.help, "\n");
  return "It needs no Bazel, CMake, network or catalogue. --format also takes github and sarif.\n\n"
         "Rules:\n" +
         rules + R"(
A comment `# tfconfig: ignore=RULE` on or above a line silences a finding there.

Examples:
  tfconfig lint
  tfconfig lint --update-baseline        Let today's findings pass, and fail only on new ones
  tfconfig lint --platform=linux_s390x   What a port would have to mend
  tfconfig lint --bazel-version=5.4      What would break on an older Bazel)";
}

}  // namespace

Command LintCommand() {
  using enum Parameter::Kind;
  return {
      .name = "lint",
      .summary = "Find what fails in some configuration of Bazel or CMake",
      .details = Details(),
      .operands = {"FILE", "Report only what involves these files or folders", false, true},
      .options = {{kValue, "--bazel-version", "VERSION",
                   "Default: the catalogue's, else .bazelversion, else the newest"},
                  {kList, kPlatformOption, "PLATFORM",
                   "Also check an OS_CPU that the project does not offer"},
                  {kValue, "--repo", "NAME=PATH", "Where another repository is; may be repeated"},
                  {kValue, "--cmake", "DIR", "The folder of the top CMakeLists.txt"},
                  {kList, "--enable", "RULE", "Also run this rule"},
                  {kList, "--disable", "RULE", "Do not run this rule"},
                  {kFlag, "--fix", "", "Apply the cures that are certain"},
                  {kFlag, "--strict", "", "Exit with 1 on warnings too"},
                  {kValue, "--baseline", "FILE",
                   "Findings to let pass (default: tfconfig.baseline.json)"},
                  {kFlag, "--update-baseline", "", "Write all findings to the baseline"},
                  {kFlag, "--show-skipped", "",
                   "List the selects and statements that were not checked"}},
      .run = RunLint,
      .print = PrintLint,
      .prints_diagnostics = true,
      .formats = {{"github", GithubAnnotations},
                  {"sarif",
                   [](const api::Report& report) { return Sarif(report, TFCONFIG_VERSION); }}},
  };
}

}  // namespace tfconfig
