#include "cli/command.h"
#include "cli/print.h"
#include "engine/base/generated_text.h"
#include "engine/base/quoting.h"
#include "engine/base/source.h"
#include "service/commands/operations.h"

namespace tfconfig {
namespace {

constexpr int kMaxNotesShown = 15;

void PrintNotes(const api::Report& report, api::Diagnostic::Role role, string_view heading,
                Terminal& terminal) {
  int count = 0;
  for (const api::Diagnostic& note : report.diagnostics()) {
    if (note.role() != role || ++count > kMaxNotesShown) continue;
    if (count == 1) terminal.Line("\n", terminal.Paint(Style::kYellow, heading));
    const std::string place =
        note.file().empty() ? "" : FileAndLine(note.file(), note.line()) + ": ";
    terminal.Line("  ", terminal.Paint(Style::kDim, place), note.message());
  }
  if (count > kMaxNotesShown)
    terminal.Line("  and ", count - kMaxNotesShown, " more, in the catalogue's comments");
}

std::string Summary(const api::Imported& imported) {
  if (imported.is_starter()) return "No options were found, so it is an example to start from.";
  int counts[] = {0, 0, 0};
  for (const api::Imported::Option& option : imported.options())
    ++counts[!option.paired_by().empty() ? 0 : (option.cmake().empty() ? 1 : 2)];
  return absl::StrCat(
      Counted(imported.options_size(), "feature"), ": ", counts[0], " in both builds, ", counts[1],
      " only in Bazel, ", counts[2], " only in CMake.",
      imported.settings().empty() ? "" : " " + Counted(imported.settings_size(), "setting") + ".");
}

void PrintImport(const api::Report& report, Terminal& terminal) {
  // A dry run prints only the catalogue, whose comments have all the notes.
  if (PrintWrittenFiles(report, terminal) == 0) return terminal.Write(report.text());
  const std::string& path = report.files(0).path();
  const std::string option = path == kCatalogueFile ? "" : " --catalogue=" + ShellWord(path);
  terminal.Line(Summary(report.imported()));
  for (const api::Diagnostic& one : report.diagnostics()) {
    if (one.severity() == api::Diagnostic::warning) PrintDiagnostic(one, terminal);
  }
  PrintNotes(report, api::Diagnostic::doubt, "To check:", terminal);
  PrintNotes(report, api::Diagnostic::left_out, "Not imported:", terminal);
  terminal.Line("\nNext: edit it, then run `tfconfig check", option, "` and `tfconfig generate",
                option, "`.");
}

api::Report RunImport(Host& host, const Arguments& arguments) {
  api::ImportRequest request;
  *request.mutable_context() = arguments.context;
  request.set_dry_run(arguments.Has("--dry-run"));
  request.set_cmake(arguments.Last("--cmake"));
  for (const std::string& repository : arguments.All("--repo"))
    request.add_repositories(repository);
  return Import(host, request);
}

}  // namespace

Command ImportCommand() {
  using enum Parameter::Kind;
  return {
      .name = "import",
      .summary = "Write a first catalogue from a project's Bazel and CMake options",
      .details =
          R"(It keeps every existing name, marks each guess with a comment, and lists what it left out. It
needs neither Bazel nor CMake, and never overwrites a catalogue. --catalogue names the file to write.

Examples:
  tfconfig import
  tfconfig import --dry-run | less
  tfconfig import --cmake=contrib/cmake)",
      .options = {{kFlag, "--dry-run", "", "Print the catalogue, and write nothing"},
                  {kValue, "--cmake", "DIR", "The folder of the top CMakeLists.txt"},
                  {kValue, "--repo", "NAME=PATH", "Where another repository is; may be repeated"}},
      .run = RunImport,
      .print = PrintImport,
      .prints_diagnostics = true,
  };
}

}  // namespace tfconfig
