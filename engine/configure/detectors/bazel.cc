#include "engine/configure/detectors/probe.h"

namespace tfconfig {
namespace {

// Bazelisk may have to download the release first.
constexpr std::chrono::minutes kTimeLimit(5);

// Empty if the program fails. The text is empty if the version stays unknown.
std::optional<std::string> AskForVersion(Probe& probe, const std::string& path) {
  const std::string hook = probe.trust().Redirection({"tools/bazel", ".bazeliskrc"},
                                                     {".bazelversion", ".tool-versions"});
  if (!hook.empty()) {
    probe.Warn(absl::StrCat("Bazel's version is not checked, as ", hook,
                            " could have Bazel run a program of the repository's choice"));
    return "";
  }
  const auto ask = [&](std::vector<std::string> arguments) {
    return probe.Output({std::move(arguments), probe.workspace(), kTimeLimit},
                        {"bazel", "bazelisk"});
  };
  const std::optional<std::string> quick = ask({path, "--version"});
  if (!probe.last_program_ended()) return std::nullopt;
  std::string version = VersionAfter(quick.value_or(""), "bazel");
  if (version.empty()) {  // Old releases answer only through the JVM, which an rc could choose.
    const std::optional<std::string> slow =
        ask({path, "--batch", "--ignore_all_rc_files", "version"});
    if (!quick && !slow) return std::nullopt;
    version = VersionAfter(slow.value_or(""), "Build label:");
  }
  if (version.empty()) probe.Warn(path + " does not tell its version, so that is not checked");
  return version;
}

std::optional<Detection> ExamineBazel(Probe& probe, const std::string& path) {
  const std::optional<std::string> answer = AskForVersion(probe, path);
  if (!answer) return std::nullopt;
  const std::string& version = *answer;
  const std::string pin_file = probe.Text(JoinPath(probe.workspace(), ".bazelversion"));
  const std::string pinned = VersionAfter(absl::StrCat("=", WithoutBom(pin_file)), "=");
  std::string against_pin;
  if (!version.empty() && !pinned.empty()) {
    const int major_order = CompareVersions(version, ShortVersion(pinned, 1));
    against_pin = CompareVersions(version, pinned) == 0 ? "same"
                  : major_order < 0                     ? "older_major"
                                                        : "other";
  }
  return Detection{
      path, "", {{"version", version}, {"pinned", pinned}, {"against_pin", against_pin}}};
}

std::optional<Detection> FindBazel(Probe& probe) {
  if (!probe.named().empty()) return ExamineBazel(probe, probe.named());
  if (auto detection = probe.First(probe.OnPath("bazel"), ExamineBazel)) return detection;
  return probe.First(probe.OnPath("bazelisk"), ExamineBazel);
}

}  // namespace

extern const Detector kBazel = {
    .name = "bazel",
    .subject = "Bazel",
    .type = SettingType::kProgram,
    .facts = {"version", "pinned", "against_pin"},
    .find = FindBazel,
};

}  // namespace tfconfig
