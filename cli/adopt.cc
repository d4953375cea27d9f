#include "cli/command.h"
#include "cli/print.h"
#include "engine/base/source.h"
#include "service/commands/operations.h"

namespace tfconfig {
namespace {

// With these the summary fits on a screen.
constexpr int kMostLeftShown = 6;
constexpr size_t kMostFilesShown = 4;

void PrintFiles(const api::Report& report, api::File::State state, string_view verb,
                Terminal& terminal) {
  std::vector<std::string> paths;
  for (const api::File& file : report.files()) {
    if (file.state() == state) paths.push_back(file.path());
  }
  if (const size_t count = paths.size(); count > kMostFilesShown) {
    paths.resize(kMostFilesShown - 1);
    paths.push_back(absl::StrCat(count - paths.size(), " more"));
  }
  if (!paths.empty()) terminal.Line(verb, " ", ListInWords(paths));
}

void PrintMoved(const api::Adopted& adopted, bool is_dry_run, Terminal& terminal) {
  int counts[] = {0, 0, 0};
  int different = 0;
  int noted = 0;
  for (const api::Adopted::Moved& option : adopted.moved()) {
    ++counts[option.cmake().empty() ? 1 : (option.bazel().empty() ? 2 : 0)];
    different += option.differences().empty() ? 0 : 1;
    noted += option.notes().empty() ? 0 : 1;
  }
  if (adopted.moved().empty())
    return terminal.Line("There is no option to move, so nothing was changed.");
  terminal.Line(is_dry_run ? "Would move " : "Moved ", Counted(adopted.moved_size(), "option"),
                " to ", adopted.catalogue(), ": ", counts[0], " in both builds, ", counts[1],
                " only in Bazel, ", counts[2], " only in CMake.");
  if (different > 0)
    terminal.Line("The builds differ in ", different,
                  " of them, and each keeps its way: look for in_bazel.");
  if (noted > 0)
    terminal.Line(noted, noted == 1 ? " has" : " have", " a comment that starts with \"Check\".");
}

void PrintLeft(const api::Adopted& adopted, bool is_verbose, Terminal& terminal) {
  if (adopted.left().empty()) return;
  terminal.Line("\n", terminal.Paint(Style::kYellow,
                                     absl::StrCat("Left alone (", adopted.left_size(), "):")));
  const int shown =
      is_verbose ? adopted.left_size() : std::min(adopted.left_size(), kMostLeftShown);
  for (int i = 0; i < shown; ++i) {
    const api::Adopted::Left& one = adopted.left(i);
    const std::string place = one.file().empty() ? "" : FileAndLine(one.file(), one.line()) + ": ";
    terminal.Line("  ", terminal.Paint(Style::kDim, place), one.name());
    terminal.Line("    ", one.reason(),
                  one.witness().empty() ? "" : absl::StrCat(" (", one.witness(), ")"));
  }
  if (shown < adopted.left_size())
    terminal.Line("  and ", adopted.left_size() - shown,
                  " more, which `tfconfig adopt --verbose` lists");
}

// One note is shown in full, as it may be a slip such as a no-break space.
void PrintNotes(const api::Report& report, Terminal& terminal) {
  int notes = 0;
  for (const api::Diagnostic& one : report.diagnostics()) {
    if (one.role() == api::Diagnostic::preamble) continue;
    const bool is_warning = one.severity() == api::Diagnostic::warning;
    notes += is_warning ? 0 : 1;
    if (is_warning || notes == 1 || report.adopted().is_verbose()) PrintDiagnostic(one, terminal);
  }
  if (notes > 1 && !report.adopted().is_verbose())
    terminal.Line("`tfconfig adopt --verbose` has ", Counted(notes - 1, "more note"),
                  " on code that was not followed.");
}

void PrintAdopt(const api::Report& report, Terminal& terminal) {
  const api::Adopted& adopted = report.adopted();
  bool is_dry_run = false;
  for (const api::File& file : report.files()) {
    terminal.Write(file.diff());
    is_dry_run |= !file.diff().empty();
  }
  if (is_dry_run) terminal.Line("");
  PrintFiles(report, api::File::created, "created", terminal);
  PrintFiles(report, api::File::updated, "updated", terminal);
  if (adopted.is_resumed())
    return terminal.Line(is_dry_run ? "That is the rest of a run that was stopped."
                                    : "That completes a run that was stopped.");
  PrintMoved(adopted, is_dry_run, terminal);
  PrintLeft(adopted, adopted.is_verbose(), terminal);
  PrintNotes(report, terminal);
  if (!is_dry_run && !adopted.moved().empty())
    terminal.Line("\nNext: read `git diff`, and commit it with the new files.");
}

api::Report RunAdopt(Host& host, const Arguments& arguments) {
  api::AdoptRequest request;
  *request.mutable_context() = arguments.context;
  request.set_dry_run(arguments.Has("--dry-run"));
  request.set_force(arguments.Has("--force"));
  request.set_cmake(arguments.Last("--cmake"));
  for (const std::string& repository : arguments.All("--repo"))
    request.add_repositories(repository);
  for (const std::string& name : arguments.operands) request.add_names(name);
  api::Report report = Adopt(host, request);
  if (report.has_adopted()) report.mutable_adopted()->set_is_verbose(arguments.Has("--verbose"));
  return report;
}

}  // namespace

Command AdoptCommand() {
  using enum Parameter::Kind;
  return {
      .name = "adopt",
      .summary = "Move a project's Bazel and CMake options to a catalogue, and change no build",
      .details =
          R"(It writes the catalogue, generates, wires both builds and removes what it took over. It compares each
option before and after, on every platform, alone and as a subproject, and leaves one that would
differ. It needs neither Bazel nor CMake. A later run adds to the catalogue.

Examples:
  tfconfig adopt --dry-run | less
  tfconfig adopt
  tfconfig adopt WITH_ZLIB 'MYLIB_ENABLE_*')",
      .operands = {"OPTION", "Take only these, by a name in either build; * stands for any text",
                   false, true},
      .options = {{kFlag, "--dry-run", "", "Print the diff, and write nothing"},
                  {kFlag, "--verbose", "", "List all that was left alone or not followed"},
                  {kFlag, "--force", "", "Edit files that git could not restore"},
                  {kValue, "--cmake", "DIR", "The folder of the top CMakeLists.txt"},
                  {kValue, "--repo", "NAME=PATH", "Where another repository is; may be repeated"}},
      .run = RunAdopt,
      .print = PrintAdopt,
      .prints_diagnostics = true,
  };
}

}  // namespace tfconfig
