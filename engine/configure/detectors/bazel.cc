#include "engine/configure/detectors/inquiry.h"

namespace tfconfig {
namespace {

// Bazelisk may have to download the release first.
constexpr std::chrono::minutes kTimeLimit(5);

// Empty if the program fails. The text is empty if the version stays unknown.
std::optional<std::string> AskForVersion(Inquiry& inquiry, const std::string& path) {
  const std::string hook = inquiry.trust().Redirection({"tools/bazel", ".bazeliskrc"},
                                                       {".bazelversion", ".tool-versions"});
  if (!hook.empty()) {
    inquiry.Warn(absl::StrCat("Bazel's version is not checked, as ", hook,
                              " could have Bazel run a program of the repository's choice"));
    return "";
  }
  const auto ask = [&](std::vector<std::string> arguments) {
    return inquiry.Output({std::move(arguments), inquiry.workspace(), kTimeLimit},
                          {"bazel", "bazelisk"});
  };
  const std::optional<std::string> quick = ask({path, "--version"});
  if (!inquiry.last_program_ended()) return std::nullopt;
  std::string version = VersionAfter(quick.value_or(""), "bazel");
  if (version.empty()) {  // Old releases answer only through the JVM, which an rc could choose.
    const std::optional<std::string> slow =
        ask({path, "--batch", "--ignore_all_rc_files", "version"});
    if (!quick && !slow) return std::nullopt;
    version = VersionAfter(slow.value_or(""), "Build label:");
  }
  if (version.empty()) inquiry.Warn(path + " does not tell its version, so that is not checked");
  return version;
}

std::optional<Detection> ExamineBazel(Inquiry& inquiry, const std::string& path) {
  const std::optional<std::string> answer = AskForVersion(inquiry, path);
  if (!answer) return std::nullopt;
  const std::string& version = *answer;
  const std::string pin_file = inquiry.Text(JoinPath(inquiry.workspace(), ".bazelversion"));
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

std::optional<Detection> FindBazel(Inquiry& inquiry) {
  if (!inquiry.named().empty()) return ExamineBazel(inquiry, inquiry.named());
  if (auto detection = inquiry.First(inquiry.OnPath("bazel"), ExamineBazel)) return detection;
  return inquiry.First(inquiry.OnPath("bazelisk"), ExamineBazel);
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
