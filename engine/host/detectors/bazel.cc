#include "engine/host/detectors/probe.h"

namespace tfconfig {
namespace {

// Bazelisk may have to download the release first.
constexpr std::chrono::minutes kTimeLimit(5);

std::optional<Finding> Examine(Probe& probe, const std::string& path) {
  const std::optional<std::string> quick =
      probe.Output({{path, "--version"}, probe.workspace(), kTimeLimit});
  if (!probe.last_program_ended()) return std::nullopt;
  std::string version = VersionAfter(quick.value_or(""), "bazel");
  if (version.empty()) {  // Old releases answer only through the JVM.
    const std::optional<std::string> slow = probe.Output(
        {{path, "--batch", "--bazelrc=/dev/null", "version"}, probe.workspace(), kTimeLimit});
    if (!quick && !slow) return std::nullopt;
    version = VersionAfter(slow.value_or(""), "Build label:");
  }
  if (version.empty()) probe.Warn(path + " does not tell its version, so that is not checked");

  const std::string pin_file = probe.Text(JoinPath(probe.workspace(), ".bazelversion"));
  const std::string pinned = VersionAfter(absl::StrCat("=", WithoutBom(pin_file)), "=");
  std::string against_pin;
  if (!version.empty() && !pinned.empty()) {
    const int major_order = CompareVersions(version, ShortVersion(pinned, 1));
    against_pin = CompareVersions(version, pinned) == 0 ? "same"
                  : major_order < 0                     ? "older_major"
                                                        : "other";
  }
  return Finding{
      path, "", {{"version", version}, {"pinned", pinned}, {"against_pin", against_pin}}};
}

std::optional<Finding> Find(Probe& probe) {
  if (!probe.named().empty()) return Examine(probe, probe.named());
  if (auto finding = probe.First(probe.OnPath("bazel"), Examine)) return finding;
  return probe.First(probe.OnPath("bazelisk"), Examine);
}

}  // namespace

const Detector kBazel = {
    .name = "bazel",
    .subject = "Bazel",
    .type = SettingType::kProgram,
    .facts = {"version", "pinned", "against_pin"},
    .find = Find,
};

}  // namespace tfconfig
