// Visual Studio's C++ tools. Bazel takes the latest that vswhere shows by default, which leaves out
// Build Tools and changes with each install. This lists all of them, and pins one.
#include <algorithm>

#include "engine/base/words.h"
#include "engine/configure/detectors/inquiry.h"
#include "engine/host/programs.h"
#include "engine/host/spelling.h"
#include "engine/syntax/yaml/yaml.h"

namespace tfconfig {
namespace {

struct Install {
  std::string path;
  std::string title;
  std::string version;  // "17.9.34607.119".
  std::string year;
  bool is_preview = false;
};

// Takes the install's folder, or VC in it.
std::optional<Detection> ExamineVisualStudio(Inquiry& inquiry, const std::string& path) {
  const std::string vc = JoinPath(path, inquiry.IsFolder(JoinPath(path, "VC")) ? "VC" : "");
  std::string toolset = inquiry.Input("toolset");
  const std::string tools = inquiry.FirstMatch({vc}, {absl::StrCat("Tools/MSVC/", toolset, "*")});
  // Releases before 2017 have one toolset, and no folder for it.
  if (tools.empty() && (!toolset.empty() || !inquiry.IsFile(JoinPath(vc, "vcvarsall.bat")))) {
    return inquiry.Miss(path, absl::StrCat("has no C++ tools in VC/Tools/MSVC/", toolset));
  }
  return Detection{vc, "", {{"toolset", BaseName(tools)}, {"root", ParentPath(vc)}}};
}

// From 2026 on, vswhere gives the major version where it gave the year.
std::string YearOf(const YamlNode& install) {
  const std::string& line = install["catalog"]["productLineVersion"].text;
  for (const std::string& word : WordsOf(absl::StrCat(line, " ", install["displayName"].text))) {
    if (word.size() == 4 && IsVersion(word)) return word;
  }
  return line == "18" ? "2026" : line;
}

std::vector<Install> ListInstalls(Inquiry& inquiry) {
  const std::string programs = inquiry.PathIn("ProgramFiles(x86)");
  const std::string vswhere =
      FindProgram(inquiry.host(), "vswhere")
          .value_or(JoinPath(programs.empty() ? "C:/Program Files (x86)" : programs,
                             "Microsoft Visual Studio/Installer/vswhere.exe"));
  const std::optional<std::string> json =
      inquiry.Output({{vswhere, "-products", "*", "-prerelease", "-format", "json", "-utf8"}});
  const SourceFile file("", json.value_or(""));
  Diagnostics ignored;
  std::vector<Install> installs;
  for (const YamlNode& entry : ParseYaml(file, ignored).children) {
    installs.push_back({WithSlashes(inquiry.host(), entry["installationPath"].text),
                        entry["displayName"].text, entry["installationVersion"].text, YearOf(entry),
                        entry["isPrerelease"].text == "true"});
  }
  if (json && installs.empty()) inquiry.Miss(vswhere, "lists no Visual Studio");
  std::ranges::stable_sort(installs, [](const Install& a, const Install& b) {
    return a.is_preview == b.is_preview ? IsOlder(b.version, a.version) : b.is_preview;
  });
  return installs;
}

std::optional<Detection> FindVisualStudio(Inquiry& inquiry) {
  if (!inquiry.named().empty()) return ExamineVisualStudio(inquiry, inquiry.named());
  const std::vector<Install> installs = ListInstalls(inquiry);
  const std::string wanted = inquiry.Input("version");
  std::optional<Detection> chosen;
  std::vector<std::string> listed;
  for (const Install& install : installs) {
    listed.push_back(absl::StrCat(install.title, " (", install.version, ") in ", install.path));
    if (chosen) continue;
    if (wanted != install.year && CompareVersions(install.version, wanted) != 0) {
      inquiry.Miss(listed.back(), "is not version " + wanted);
      continue;
    }
    chosen = ExamineVisualStudio(inquiry, install.path);
    if (chosen) {
      chosen->how = "by vswhere";
      chosen->facts.insert({{"version", install.version}, {"year", install.year}});
      listed.back() += ": chosen";
    }
  }
  if (chosen && listed.size() > 1) {
    for (const std::string& line : listed) inquiry.Note(line);
  }
  return chosen;
}

}  // namespace

extern const Detector kVisualStudio = {
    .name = "visual_studio",
    .subject = "Visual Studio's C++ tools",
    .inputs = {"version", "toolset"},
    .facts = {"version", "year", "toolset", "root"},
    .variables = {"ProgramFiles(x86)"},
    .bazel = {"build --repo_env=BAZEL_VC=${value}",
              "build --repo_env=BAZEL_VC_FULL_VERSION=${value.toolset}"},
    .find = FindVisualStudio,
};

}  // namespace tfconfig
