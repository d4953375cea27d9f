// The Android SDK, and the platform and build tools to use from it.

#include "engine/configure/detectors/probe.h"

namespace tfconfig {
namespace {

std::optional<Detection> ExamineSdk(Probe& probe, const std::string& sdk) {
  if (!probe.IsFolder(sdk)) return probe.Miss(sdk, "does not exist");
  for (const std::string part : {"platforms", "build-tools"}) {
    if (!probe.IsFolder(JoinPath(sdk, part))) return probe.Miss(sdk, "has no folder " + part);
  }
  return Detection{sdk};
}

std::optional<Detection> FindSdk(Probe& probe) {
  if (!probe.named().empty()) return ExamineSdk(probe, probe.named());
  for (const std::string variable : {"ANDROID_HOME", "ANDROID_SDK_ROOT"}) {
    const std::string path = probe.PathIn(variable);
    if (!path.empty()) return probe.Through(variable, path, ExamineSdk);
  }
  const Machine machine = probe.host().Describe();
  std::vector<Candidate> places;
  const auto add = [&](const std::string& variable, string_view below) {
    const std::string home = probe.PathIn(variable);
    if (home.empty()) probe.Miss(variable, "is not set");
    if (!home.empty()) places.push_back({JoinPath(home, below), "in a usual place"});
  };
  if (machine.IsWindows()) {
    add("LOCALAPPDATA", "Android/Sdk");
    add("APPDATA", "Android/Sdk");
  } else {
    add("HOME", machine.IsMacos() ? "Library/Android/sdk" : "Android/Sdk");
  }
  return probe.First(places, ExamineSdk);
}

// The named one of the SDK's folders `prefix`NAME, else the newest release.
std::optional<Detection> FindInstalled(Probe& probe, const std::string& prefix,
                                       bool is_whole_number) {
  if (!probe.query().basis) return probe.Miss("the Android SDK", "was not found");
  const std::string& sdk = probe.query().basis->value;
  std::vector<std::string> names;
  for (const std::string& path : probe.Matches(sdk, prefix + "*")) {
    if (probe.IsFolder(path)) names.push_back(BaseName(path).substr(BaseName(prefix).size()));
  }
  for (const std::string& name : names) {
    if (name == probe.named()) return Detection{name};
    const bool is_release = IsVersion(name) && (!is_whole_number || ShortVersion(name, 1) == name);
    if (probe.named().empty() && is_release) return Detection{name, "as the SDK's newest"};
  }
  return probe.Miss(ParentPath(absl::StrCat(sdk, "/", prefix)),
                    names.empty() ? "is empty" : "has only " + ListInWords(names));
}

std::vector<std::string> InBothEnvironments(std::initializer_list<string_view> variables) {
  std::vector<std::string> lines = Mapped(variables, [&](const string_view name) {
    return absl::StrCat("build --action_env=", name, "=${value} --repo_env=", name, "=${value}");
  });
  return lines;
}

}  // namespace

extern const Detector kAndroidSdk = {
    .name = "android_sdk",
    .subject = "the Android SDK",
    .variables = {"ANDROID_HOME", "ANDROID_SDK_ROOT", "HOME", "LOCALAPPDATA", "APPDATA"},
    .bazel = InBothEnvironments({"ANDROID_HOME"}),
    .find = FindSdk,
};

extern const Detector kAndroidApiLevel = {
    .name = "android_api_level",
    .subject = "the API level of the Android SDK",
    .type = SettingType::kNumber,
    .basis = "android_sdk",
    .bazel = InBothEnvironments({"ANDROID_SDK_API_LEVEL"}),
    .find = [](Probe& probe) { return FindInstalled(probe, "platforms/android-", true); },
};

extern const Detector kAndroidBuildTools = {
    .name = "android_build_tools",
    .subject = "the version of Android's build tools",
    .type = SettingType::kText,
    .basis = "android_sdk",
    .bazel = InBothEnvironments({"ANDROID_BUILD_TOOLS_VERSION"}),
    .find = [](Probe& probe) { return FindInstalled(probe, "build-tools/", false); },
};

}  // namespace tfconfig
