// The Python interpreter, and the folder of its libraries.
#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "engine/configure/detectors/inquiry.h"
#include "engine/host/programs.h"
#include "engine/host/spelling.h"

namespace tfconfig {
namespace {

// On Windows, Python would print to a file in the system's code page.
constexpr string_view kPrintUtf8 =
    "import sys; getattr(sys.stdout, 'reconfigure', dict)(encoding='utf-8', "
    "errors='surrogateescape'); ";

// For Python 2 and 3. An old virtualenv has no getsitepackages. The current folder leaves the
// search path first, as a checkout may have a module of the same name as one of these.
constexpr string_view kPrintLibraries = R"(sys.path[:] = [path for path in sys.path if path]
import site, sysconfig
own = lambda: [sysconfig.get_paths()['purelib']]
for path in getattr(site, 'getsitepackages', own)(): print('library=' + path))";

// In the workspace, where a shim finds the release that the project has pinned.
std::optional<std::string> Ask(Inquiry& inquiry, std::vector<std::string> arguments) {
  const bool is_safe =
      inquiry.trust().Redirection({}, {".python-version", ".tool-versions"}).empty();
  return inquiry.Output({std::move(arguments), is_safe ? inquiry.workspace() : ""},
                        {"python", "pypy"});
}

std::optional<Detection> ExaminePython(Inquiry& inquiry, const std::string& path) {
  const std::optional<std::string> banner = Ask(inquiry, {path, "--version"});
  if (!banner) return std::nullopt;
  const std::string version = VersionAfter(*banner, "Python");
  if (version.empty()) return inquiry.Miss(path, "does not say that it is Python");
  return Detection{*ProgramAt(inquiry.host(), path), "", {{"version", version}}};
}

// pyenv and its like put a script on PATH, which chooses anew each time, and fails in a sandbox.
std::optional<Detection> ExamineBehindShim(Inquiry& inquiry, const std::string& path) {
  const std::string printed =
      Ask(inquiry, {path, "-c", absl::StrCat(kPrintUtf8, "print(sys.executable)")}).value_or("");
  const std::string real =
      WithSlashes(inquiry.host(), printed.substr(0, printed.find_first_of("\r\n")));
  return ExaminePython(inquiry,
                       IsAbsolutePath(real) && inquiry.host().IsProgram(real) ? real : path);
}

std::optional<Detection> FindInterpreter(Inquiry& inquiry) {
  if (!inquiry.named().empty()) return ExaminePython(inquiry, inquiry.named());
  if (auto detection = inquiry.First(inquiry.OnPath("python3"), ExamineBehindShim))
    return detection;
  return inquiry.First(inquiry.OnPath("python"), ExamineBehindShim);
}

std::optional<Detection> FindLibrary(Inquiry& inquiry) {
  const Host& host = inquiry.host();
  const std::vector<std::string> search_path = FoldersIn(host, "PYTHONPATH");
  const auto found = [&](const std::string& folder, const char* how) {
    const bool is_listed = Contains(search_path, folder);
    return Detection{
        folder, how, {{"pythonpath", is_listed ? *host.Environment("PYTHONPATH") : ""}}};
  };
  if (!inquiry.named().empty()) return found(inquiry.named(), "");
  if (!inquiry.query().basis) return inquiry.Miss("Python", "was not found");

  std::vector<std::string> folders = search_path;
  const std::string printed =
      Ask(inquiry, {inquiry.query().basis->value, "-c", absl::StrCat(kPrintUtf8, kPrintLibraries)})
          .value_or("");
  for (string_view line : absl::StrSplit(printed, absl::ByAnyChar("\r\n"))) {
    if (absl::ConsumePrefix(&line, "library=")) folders.push_back(WithSlashes(host, line));
  }
  std::ranges::sort(folders);  // As configure.py does, so that both choose alike.
  for (const std::string& folder : folders) {
    if (IsAbsolutePath(folder) && inquiry.IsFolder(folder))
      return found(folder, "by asking Python");
    inquiry.Miss(folder, IsAbsolutePath(folder) ? "does not exist" : "is relative");
  }
  return std::nullopt;
}

}  // namespace

extern const Detector kPython = {
    .name = "python",
    .subject = "Python",
    .type = SettingType::kProgram,
    .facts = {"version"},
    .bazel = {"build --action_env=PYTHON_BIN_PATH=${value} --repo_env=PYTHON_BIN_PATH=${value}"},
    .cmake = {{"Python3_EXECUTABLE", "${value}"}, {"Python_EXECUTABLE", "${value}"}},
    .find = FindInterpreter,
};

extern const Detector kPythonLibrary = {
    .name = "python_library",
    .subject = "Python's library folder",
    .basis = "python",
    .facts = {"pythonpath"},
    .variables = {"PYTHONPATH"},
    .bazel = {"build --action_env=PYTHON_LIB_PATH=${value} --repo_env=PYTHON_LIB_PATH=${value}"},
    .find = FindLibrary,
};

}  // namespace tfconfig
