// ROCm, and the AMD GPUs to build for.
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "engine/configure/detectors/inquiry.h"
#include "engine/host/programs.h"

namespace tfconfig {
namespace {

std::optional<Detection> ExamineRocm(Inquiry& inquiry, const std::string& root) {
  if (!inquiry.IsFolder(root)) return inquiry.Miss(root, "does not exist");
  std::string version =
      VersionInMacros(inquiry.Text(JoinPath(root, "include/rocm-core/rocm_version.h")) +
                          inquiry.Text(JoinPath(root, "include/rocm_version.h")),
                      {"ROCM_VERSION_MAJOR", "ROCM_VERSION_MINOR", "ROCM_VERSION_PATCH"});
  if (version.empty())
    version = VersionAfter("=" + inquiry.Text(JoinPath(root, ".info/version")), "=");
  const std::string hipcc = ProgramAt(inquiry.host(), JoinPath(root, "bin/hipcc")).value_or("");
  if (version.empty() && hipcc.empty()) {
    return inquiry.Miss(root, "has no rocm_version.h, .info/version or bin/hipcc");
  }
  return Detection{root, "", {{"version", version}, {"hipcc", hipcc}}};
}

std::optional<Detection> FindToolkit(Inquiry& inquiry) {
  if (!inquiry.named().empty()) return ExamineRocm(inquiry, inquiry.named());
  std::vector<Candidate> places = {{"/opt/rocm", "in a usual place"}};
  for (const Candidate& hipcc : inquiry.OnPath("hipcc")) {
    places.push_back({JoinPath(inquiry.host().RealPath(hipcc.path), "../.."), "by hipcc on PATH"});
  }
  for (const std::string& root : inquiry.Matches("/opt", "rocm-*")) {
    places.push_back({root, "in a usual place"});
  }
  return inquiry.First(places, ExamineRocm);
}

bool IsTarget(string_view word) {
  return word.size() > 4 && absl::StartsWith(word, "gfx") && absl::ascii_isdigit(word[3]);
}

std::optional<Detection> FindTargets(Inquiry& inquiry) {
  if (!inquiry.named().empty()) {
    for (const string_view word : absl::StrSplit(inquiry.named(), ',')) {
      if (!IsTarget(word))
        return inquiry.Miss(word, "is not the name of an AMD GPU, such as gfx90a");
    }
    return Detection{inquiry.named()};
  }
  if (!inquiry.query().basis) return inquiry.Miss("ROCm", "was not found");
  const std::string program = JoinPath(inquiry.query().basis->value, "bin/rocm_agent_enumerator");
  const std::string agents = inquiry.Output({{program}}).value_or("");
  std::set<std::string> targets;
  for (const string_view word : absl::StrSplit(agents, absl::ByAnyChar(" \r\n"))) {
    if (IsTarget(word) && word != "gfx000") targets.emplace(word);  // gfx000 is the CPU.
  }
  if (targets.empty()) return inquiry.Miss(program, "lists no GPU");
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
