// The Android NDK, and the API level to build native code for.
#include <algorithm>

#include "engine/configure/detectors/probe.h"
#include "engine/syntax/yaml/yaml.h"

namespace tfconfig {
namespace {

// Old releases have a folder for each level. Newer ones state a range, in JSON, which is YAML.
Facts LevelsOf(const Probe& probe, const std::string& ndk) {
  std::vector<std::string> levels;
  for (const std::string& folder : probe.Matches(ndk, "platforms/android-*")) {
    levels.insert(levels.begin(), VersionAfter(BaseName(folder), "android-"));
  }
  std::erase(levels, "");
  const SourceFile file("", probe.Text(JoinPath(ndk, "meta/platforms.json")));
  Diagnostics ignored;
  const YamlNode range = ParseYaml(file, ignored);
  if (IsVersion(range["min"].text) && IsVersion(range["max"].text)) {
    return {{"min_level", range["min"].text}, {"max_level", range["max"].text}};
  }
  if (levels.empty()) return {};
  return {{"min_level", levels.front()}, {"max_level", levels.back()}};
}

std::optional<Detection> ExamineNdk(Probe& probe, const std::string& ndk) {
  if (!probe.IsFolder(ndk)) return probe.Miss(ndk, "does not exist");
  const std::string properties = probe.Text(JoinPath(ndk, "source.properties"));
  const string_view from_key =
      string_view(properties).substr(std::min(properties.size(), properties.find("Pkg.Revision")));
  const std::string version = VersionAfter(from_key, "=");
  if (version.empty()) return probe.Miss(ndk, "has no source.properties with a Pkg.Revision");
  Facts facts = LevelsOf(probe, ndk);
  facts.insert({{"version", version}, {"major", ShortVersion(version, 1)}});
  return Detection{ndk, "", std::move(facts)};
}

// As 25.1.8937393, or by the release's name, r25b.
std::string WantedVersion(const Probe& probe) {
  return VersionAfter("r" + probe.Input("version"), "r");
}

std::optional<Detection> ExamineWanted(Probe& probe, const std::string& ndk) {
  std::optional<Detection> detection = ExamineNdk(probe, ndk);
  const std::string wanted = WantedVersion(probe);
  if (!detection || CompareVersions(detection->facts["version"], wanted) == 0) return detection;
  return probe.Miss(ndk,
                    absl::StrCat("is of version ", detection->facts["version"], ", not ", wanted));
}

std::optional<Detection> FindNdk(Probe& probe) {
  if (!probe.Input("version").empty() && WantedVersion(probe).empty()) {
    return probe.Miss(probe.Input("version"), "is no version of the NDK, such as 25.1 or r25b");
  }
  if (!probe.named().empty()) {
    std::optional<Detection> detection = ExamineNdk(probe, probe.named());
    const std::string wanted = WantedVersion(probe);
    if (detection && CompareVersions(detection->facts["version"], wanted) != 0) {
      probe.Warn(absl::StrCat("version ", wanted, " of the NDK was asked for, but ", probe.named(),
                              " is named, and is of version ", detection->facts["version"]));
    }
    return detection;
  }
  if (!probe.query().basis) return probe.Miss("the Android SDK", "was not found");
  const std::string& sdk = probe.query().basis->value;
  std::vector<Candidate> places = {{JoinPath(sdk, "ndk-bundle"), "in the SDK"}};
  std::vector<std::string> majors = probe.InputList("prefer");
  majors.emplace_back("*");
  for (const std::string& major : majors) {
    for (const std::string& ndk : probe.Matches(sdk, absl::StrCat("ndk/", major, ".*"))) {
      places.push_back({ndk, "in the SDK"});
    }
  }
  if (places.size() == 1) probe.Miss(JoinPath(sdk, "ndk"), "holds no NDK");
  return probe.First(places, ExamineWanted);
}

std::optional<Detection> FindLevel(Probe& probe) {
  const std::string lowest = probe.BasisFact("min_level");
  const std::string highest = probe.BasisFact("max_level");
  const std::string& level = probe.named().empty() ? probe.query().preferred : probe.named();
  if (!level.empty() && (lowest.empty() || !(IsOlder(level, lowest) || IsOlder(highest, level)))) {
    return Detection{level};
  }
  if (lowest.empty()) return probe.Miss("the NDK", "does not say which levels it has");
  if (probe.named().empty()) return Detection{lowest, "as the NDK's lowest"};
  return probe.Miss(probe.query().basis->value,
                    absl::StrCat("has the levels ", lowest, " to ", highest));
}

}  // namespace

extern const Detector kAndroidNdk = {
    .name = "android_ndk",
    .subject = "the Android NDK",
    .basis = "android_sdk",
    .inputs = {"version", "prefer"},
    .facts = {"version", "major", "min_level", "max_level"},
    .bazel = {"build --action_env=ANDROID_NDK_HOME=${value} --repo_env=ANDROID_NDK_HOME=${value}"},
    .cmake = {{"CMAKE_ANDROID_NDK", "${value}"}},
    .find = FindNdk,
};

extern const Detector kAndroidNdkApiLevel = {
    .name = "android_ndk_api_level",
    .subject = "the lowest Android API level for native code",
    .type = SettingType::kNumber,
    .basis = "android_ndk",
    .bazel = {"build --action_env=ANDROID_NDK_API_LEVEL=${value} "
              "--repo_env=ANDROID_NDK_API_LEVEL=${value}"},
    .cmake = {{"CMAKE_ANDROID_API", "${value}"}},
    .find = FindLevel,
};

}  // namespace tfconfig
