// ROCm, and the AMD GPUs to build for.
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "engine/configure/detectors/probe.h"
#include "engine/host/programs.h"

namespace tfconfig {
namespace {

std::optional<Detection> ExamineRocm(Probe& probe, const std::string& root) {
  if (!probe.IsFolder(root)) return probe.Miss(root, "does not exist");
  std::string version =
      VersionInMacros(probe.Text(JoinPath(root, "include/rocm-core/rocm_version.h")) +
                          probe.Text(JoinPath(root, "include/rocm_version.h")),
                      {"ROCM_VERSION_MAJOR", "ROCM_VERSION_MINOR", "ROCM_VERSION_PATCH"});
  if (version.empty())
    version = VersionAfter("=" + probe.Text(JoinPath(root, ".info/version")), "=");
  const std::string hipcc = ProgramAt(probe.host(), JoinPath(root, "bin/hipcc")).value_or("");
  if (version.empty() && hipcc.empty()) {
    return probe.Miss(root, "has no rocm_version.h, .info/version or bin/hipcc");
  }
  return Detection{root, "", {{"version", version}, {"hipcc", hipcc}}};
}

std::optional<Detection> FindToolkit(Probe& probe) {
  if (!probe.named().empty()) return ExamineRocm(probe, probe.named());
  std::vector<Candidate> places = {{"/opt/rocm", "in a usual place"}};
  for (const Candidate& hipcc : probe.OnPath("hipcc")) {
    places.push_back({JoinPath(probe.host().RealPath(hipcc.path), "../.."), "by hipcc on PATH"});
  }
  for (const std::string& root : probe.Matches("/opt", "rocm-*")) {
    places.push_back({root, "in a usual place"});
  }
  return probe.First(places, ExamineRocm);
}

bool IsTarget(string_view word) {
  return word.size() > 4 && absl::StartsWith(word, "gfx") && absl::ascii_isdigit(word[3]);
}

std::optional<Detection> FindTargets(Probe& probe) {
  if (!probe.named().empty()) {
    for (const string_view word : absl::StrSplit(probe.named(), ',')) {
      if (!IsTarget(word)) return probe.Miss(word, "is not the name of an AMD GPU, such as gfx90a");
    }
    return Detection{probe.named()};
  }
  if (!probe.query().basis) return probe.Miss("ROCm", "was not found");
  const std::string program = JoinPath(probe.query().basis->value, "bin/rocm_agent_enumerator");
  const std::string agents = probe.Output({{program}}).value_or("");
  std::set<std::string> targets;
  for (const string_view word : absl::StrSplit(agents, absl::ByAnyChar(" \r\n"))) {
    if (IsTarget(word) && word != "gfx000") targets.emplace(word);  // gfx000 is the CPU.
  }
  if (targets.empty()) return probe.Miss(program, "lists no GPU");
  return Detection{absl::StrJoin(targets, ","), "by rocm_agent_enumerator"};
}

}  // namespace

extern const Detector kRocm = {
    .name = "rocm",
    .subject = "ROCm",
    .facts = {"version", "hipcc"},
    .bazel = {"build --repo_env=ROCM_PATH=${value}"},
    .cmake = {{"ROCM_PATH", "${value}"}, {"hip_ROOT", "${value}"}},
    .find = FindToolkit,
};

extern const Detector kRocmTargets = {
    .name = "rocm_targets",
    .subject = "the AMD GPUs to build for",
    .type = SettingType::kList,
    .basis = "rocm",
    .cmake = {{"CMAKE_HIP_ARCHITECTURES", "${value}"}},
    .find = FindTargets,
};

}  // namespace tfconfig
