// Visual Studio's C++ tools. Bazel takes the latest that vswhere shows by default, which leaves out
// Build Tools and changes with each install. This lists all of them, and pins one.
#include <algorithm>

#include "engine/configure/detectors/probe.h"
#include "engine/host/programs.h"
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
std::optional<Detection> ExamineVisualStudio(Probe& probe, const std::string& path) {
  const std::string vc = JoinPath(path, probe.IsFolder(JoinPath(path, "VC")) ? "VC" : "");
  std::string toolset = probe.Input("toolset");
  const std::string tools = probe.FirstMatch({vc}, {absl::StrCat("Tools/MSVC/", toolset, "*")});
  // Releases before 2017 have one toolset, and no folder for it.
  if (tools.empty() && (!toolset.empty() || !probe.IsFile(JoinPath(vc, "vcvarsall.bat")))) {
    return probe.Miss(path, absl::StrCat("has no C++ tools in VC/Tools/MSVC/", toolset));
  }
  return Detection{vc, "", {{"toolset", BaseName(tools)}, {"root", ParentPath(vc)}}};
}

std::vector<Install> ListInstalls(Probe& probe) {
  const std::string programs = probe.PathIn("ProgramFiles(x86)");
  const std::string vswhere =
      FindProgram(probe.host(), "vswhere")
          .value_or(JoinPath(programs.empty() ? "C:/Program Files (x86)" : programs,
                             "Microsoft Visual Studio/Installer/vswhere.exe"));
  const std::optional<std::string> json =
      probe.Output({{vswhere, "-products", "*", "-prerelease", "-format", "json", "-utf8"}});
  const SourceFile file("", json.value_or(""));
  Diagnostics ignored;
  std::vector<Install> installs;
  for (const YamlNode& entry : ParseYaml(file, ignored).children) {
    installs.push_back({WithSlashes(probe.host(), entry["installationPath"].text),
                        entry["displayName"].text, entry["installationVersion"].text,
                        entry["catalog"]["productLineVersion"].text,
                        entry["isPrerelease"].text == "true"});
  }
  if (json && installs.empty()) probe.Miss(vswhere, "lists no Visual Studio");
  std::ranges::stable_sort(installs, [](const Install& a, const Install& b) {
    return a.is_preview == b.is_preview ? IsOlder(b.version, a.version) : b.is_preview;
  });
  return installs;
}

std::optional<Detection> FindVisualStudio(Probe& probe) {
  if (!probe.named().empty()) return ExamineVisualStudio(probe, probe.named());
  const std::vector<Install> installs = ListInstalls(probe);
  const std::string wanted = probe.Input("version");
  std::optional<Detection> chosen;
  std::vector<std::string> listed;
  for (const Install& install : installs) {
    listed.push_back(absl::StrCat(install.title, " (", install.version, ") in ", install.path));
    if (chosen) continue;
    if (wanted != install.year && CompareVersions(install.version, wanted) != 0) {
      probe.Miss(listed.back(), "is not version " + wanted);
      continue;
    }
    chosen = ExamineVisualStudio(probe, install.path);
    if (chosen) {
      chosen->how = "by vswhere";
      chosen->facts.insert({{"version", install.version}, {"year", install.year}});
      listed.back() += ": chosen";
    }
  }
  if (chosen && listed.size() > 1) {
    for (const std::string& line : listed) probe.Note(line);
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
