// The Android NDK, and the API level to build native code for.
#include <algorithm>

#include "engine/configure/detectors/inquiry.h"
#include "engine/syntax/yaml/yaml.h"

namespace tfconfig {
namespace {

// Old releases have a folder for each level. Newer ones state a range, in JSON, which is YAML.
Facts LevelsOf(const Inquiry& inquiry, const std::string& ndk) {
  std::vector<std::string> levels;
  for (const std::string& folder : inquiry.Matches(ndk, "platforms/android-*")) {
    levels.insert(levels.begin(), VersionAfter(BaseName(folder), "android-"));
  }
  std::erase(levels, "");
  const SourceFile file("", inquiry.Text(JoinPath(ndk, "meta/platforms.json")));
  Diagnostics ignored;
  const YamlNode range = ParseYaml(file, ignored);
  if (IsVersion(range["min"].text) && IsVersion(range["max"].text)) {
    return {{"min_level", range["min"].text}, {"max_level", range["max"].text}};
  }
  if (levels.empty()) return {};
  return {{"min_level", levels.front()}, {"max_level", levels.back()}};
}

std::optional<Detection> ExamineNdk(Inquiry& inquiry, const std::string& ndk) {
  if (!inquiry.IsFolder(ndk)) return inquiry.Miss(ndk, "does not exist");
  const std::string properties = inquiry.Text(JoinPath(ndk, "source.properties"));
  const string_view from_key =
      string_view(properties).substr(std::min(properties.size(), properties.find("Pkg.Revision")));
  const std::string version = VersionAfter(from_key, "=");
  if (version.empty()) return inquiry.Miss(ndk, "has no source.properties with a Pkg.Revision");
  Facts facts = LevelsOf(inquiry, ndk);
  facts.insert({{"version", version}, {"major", ShortVersion(version, 1)}});
  return Detection{ndk, "", std::move(facts)};
}

// As 25.1.8937393, or by the release's name, r25b.
std::string WantedVersion(const Inquiry& inquiry) {
  return VersionAfter("r" + inquiry.Input("version"), "r");
}

std::optional<Detection> ExamineWanted(Inquiry& inquiry, const std::string& ndk) {
  std::optional<Detection> detection = ExamineNdk(inquiry, ndk);
  const std::string wanted = WantedVersion(inquiry);
  if (!detection || CompareVersions(detection->facts["version"], wanted) == 0) return detection;
  return inquiry.Miss(
      ndk, absl::StrCat("is of version ", detection->facts["version"], ", not ", wanted));
}

std::optional<Detection> FindNdk(Inquiry& inquiry) {
  if (!inquiry.Input("version").empty() && WantedVersion(inquiry).empty()) {
    return inquiry.Miss(inquiry.Input("version"), "is no version of the NDK, such as 25.1 or r25b");
  }
  if (!inquiry.named().empty()) {
    std::optional<Detection> detection = ExamineNdk(inquiry, inquiry.named());
    const std::string wanted = WantedVersion(inquiry);
    if (detection && CompareVersions(detection->facts["version"], wanted) != 0) {
      inquiry.Warn(absl::StrCat("version ", wanted, " of the NDK was asked for, but ",
                                inquiry.named(), " is named, and is of version ",
                                detection->facts["version"]));
    }
    return detection;
  }
  if (!inquiry.query().basis) return inquiry.Miss("the Android SDK", "was not found");
  const std::string& sdk = inquiry.query().basis->value;
  std::vector<Candidate> places = {{JoinPath(sdk, "ndk-bundle"), "in the SDK"}};
  std::vector<std::string> majors = inquiry.InputList("prefer");
  majors.emplace_back("*");
  for (const std::string& major : majors) {
    for (const std::string& ndk : inquiry.Matches(sdk, absl::StrCat("ndk/", major, ".*"))) {
      places.push_back({ndk, "in the SDK"});
    }
  }
  if (places.size() == 1) inquiry.Miss(JoinPath(sdk, "ndk"), "holds no NDK");
  return inquiry.First(places, ExamineWanted);
}

std::optional<Detection> FindLevel(Inquiry& inquiry) {
  const std::string lowest = inquiry.BasisFact("min_level");
  const std::string highest = inquiry.BasisFact("max_level");
  const std::string& level = inquiry.named().empty() ? inquiry.query().preferred : inquiry.named();
  if (!level.empty() && (lowest.empty() || !(IsOlder(level, lowest) || IsOlder(highest, level)))) {
    return Detection{level};
  }
  if (lowest.empty()) return inquiry.Miss("the NDK", "does not say which levels it has");
  if (inquiry.named().empty()) return Detection{lowest, "as the NDK's lowest"};
  return inquiry.Miss(inquiry.query().basis->value,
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
