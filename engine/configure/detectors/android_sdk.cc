// The Android SDK, and the platform and build tools to use from it.

#include "engine/configure/detectors/link_folder.h"

namespace tfconfig {
namespace {

std::optional<Detection> ExamineSdk(Inquiry& inquiry, const std::string& sdk) {
  if (!inquiry.IsFolder(sdk)) return inquiry.Miss(sdk, "does not exist");
  for (const std::string part : {"platforms", "build-tools"}) {
    if (!inquiry.IsFolder(JoinPath(sdk, part))) return inquiry.Miss(sdk, "has no folder " + part);
  }
  return Detection{sdk};
}

std::optional<Detection> FindSdk(Inquiry& inquiry) {
  if (!inquiry.named().empty()) return ExamineSdk(inquiry, inquiry.named());
  for (const std::string variable : {"ANDROID_HOME", "ANDROID_SDK_ROOT"}) {
    const std::string path = inquiry.PathIn(variable);
    if (!path.empty()) return inquiry.Through(variable, path, ExamineSdk);
  }
  const Machine machine = inquiry.host().Describe();
  std::vector<Candidate> places;
  const auto add = [&](const std::string& variable, string_view below) {
    const std::string home = inquiry.PathIn(variable);
    if (home.empty()) inquiry.Miss(variable, "is not set");
    if (!home.empty()) places.push_back({JoinPath(home, below), "in a usual place"});
  };
  if (machine.IsWindows()) {
    add("LOCALAPPDATA", "Android/Sdk");
    add("APPDATA", "Android/Sdk");
  } else {
    add("HOME", machine.IsMacos() ? "Library/Android/sdk" : "Android/Sdk");
  }
  return inquiry.First(places, ExamineSdk);
}

// The named one of the SDK's folders `prefix`NAME, else the newest release. From 36.1 on a level
// has a minor version, and goes by its major one.
std::optional<Detection> FindInstalled(Inquiry& inquiry, const std::string& prefix, bool is_level) {
  if (!inquiry.query().basis) return inquiry.Miss("the Android SDK", "was not found");
  const std::string& sdk = inquiry.query().basis->value;
  const std::string& named = inquiry.named();
  std::vector<std::string> names;
  for (const std::string& path : inquiry.Matches(sdk, prefix + "*")) {
    if (inquiry.IsFolder(path)) names.push_back(BaseName(path).substr(BaseName(prefix).size()));
  }
  if (Contains(names, named)) return Detection{named};
  for (const std::string& name : names) {
    if (!IsVersion(name)) continue;
    if (named.empty()) return Detection{name, "as the SDK's newest"};
    if (is_level && ShortVersion(name, 1) == named) return Detection{name};
  }
  return inquiry.Miss(ParentPath(absl::StrCat(sdk, "/", prefix)),
                      names.empty() ? "is empty" : "has only " + ListInWords(names));
}

// Rules that take the level as a number look for a folder without the minor version.
std::optional<Detection> FindSdkLevel(Inquiry& inquiry) {
  std::optional<Detection> detection = FindInstalled(inquiry, "platforms/android-", true);
  if (!detection) return detection;
  const std::string& sdk = inquiry.query().basis->value;
  const std::string installed = detection->facts["version"] = detection->value;
  detection->value = ShortVersion(installed, 1);
  const std::string plain = "platforms/android-" + detection->value;
  if (detection->value == installed ||
      (inquiry.named().empty() && inquiry.IsFolder(JoinPath(sdk, plain)))) {
    detection->facts["version"] = detection->value;
    return detection;
  }
  LinkFolder folder(inquiry, "with_plain_level");
  folder.Add(plain, JoinPath(sdk, "platforms/android-" + installed));
  for (const DirectoryEntry& entry : inquiry.host().ListReadable(sdk)) {
    if (entry.name != "platforms") folder.Add(entry.name, JoinPath(sdk, entry.name));
  }
  folder.Offer(*detection);
  return detection;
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
    .facts = {"version", "with_plain_level"},
    .bazel = InBothEnvironments({"ANDROID_SDK_API_LEVEL"}),
    .find = FindSdkLevel,
};

extern const Detector kAndroidBuildTools = {
    .name = "android_build_tools",
    .subject = "the version of Android's build tools",
    .type = SettingType::kText,
    .basis = "android_sdk",
    .bazel = InBothEnvironments({"ANDROID_BUILD_TOOLS_VERSION"}),
    .find = [](Inquiry& inquiry) { return FindInstalled(inquiry, "build-tools/", false); },
};

}  // namespace tfconfig
