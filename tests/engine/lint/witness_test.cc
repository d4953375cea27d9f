#include <gmock/gmock.h>

#include "tests/support/lint_workspace.h"

namespace tfconfig {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

Files Selecting(const std::string& first, const std::string& second, const std::string& rc,
                const std::string& settings = "") {
  return WithSettings({{".bazelrc", rc},
                       {"c/BUILD", settings},
                       {"BUILD", "filegroup(name = 't', srcs = select({'" + first + "': ['x'], '" +
                                     second + "': ['y'], '//conditions:default': []}))"}});
}

constexpr const char* kWindows = "config_setting(name = 'win', values = {'cpu': 'x64_windows'})\n";

TEST(LintWitness, OneConfigIsAnErrorAndMoreAWarning) {
  const auto with = [](const std::string& rc) { return Findings(Selecting("//c:a", "//c:b", rc)); };
  EXPECT_THAT(with("build:all --define=a=1 --define b=1"),
              ElementsAre("BUILD:1 error ambiguous-select --config=all"));
  EXPECT_THAT(with("build --define=a=1\nbuild:b --define=b=1"),
              ElementsAre("BUILD:1 error ambiguous-select --config=b"));
  EXPECT_THAT(with("build:a --define=a=1\nbuild:b --define=b=1"),
              ElementsAre("BUILD:1 warning ambiguous-select --config=a --config=b"));
  EXPECT_THAT(with(""), ElementsAre("BUILD:1 warning ambiguous-select --define=a=1 --define=b=1"));
}

TEST(LintWitness, ThePlatformDoesNotCountAsAConfig) {
  const std::string rc = "build:a --define=a=1\n";
  EXPECT_THAT(Findings(Selecting("//c:a", "//c:win", rc + "build:win --cpu=x64_windows", kWindows)),
              ElementsAre("BUILD:1 error ambiguous-select --config=win --config=a"));
  const api::Report report = LintFiles(Selecting("//c:a", "//c:win", rc, kWindows));
  EXPECT_THAT(Findings(report),
              ElementsAre("BUILD:1 error ambiguous-select --cpu=x64_windows --config=a"));
  EXPECT_EQ(report.diagnostics(0).platform(), "windows_x86_64");
}

TEST(LintWitness, HasTheFewestFlagsAndNotJustAMinimalSet) {
  const std::string settings = R"(
load("@bazel_skylib//lib:selects.bzl", "selects")
config_setting(name = "three", define_values = {"x": "1", "y": "1", "z": "1"})
selects.config_setting_group(name = "either", match_any = [":three", ":a"]))";
  EXPECT_THAT(Findings(Selecting("//c:either", "//c:b", "", settings)),
              ElementsAre("BUILD:1 warning ambiguous-select --define=a=1 --define=b=1"));
}

TEST(LintWitness, HasOnlyThePartsOfThePlatformThatMatter) {
  const std::string target =
      "platform(name = 'p', constraint_values = ['@platforms//os:windows', "
      "'@platforms//cpu:x86_64'])\n";
  EXPECT_THAT(Findings(Selecting("//c:a", "//c:win", "build:a --define=a=1", kWindows + target)),
              ElementsAre("BUILD:1 error ambiguous-select --cpu=x64_windows --config=a"));
}

TEST(LintWitness, NoMachineIsTwoPlatforms) {
  const std::string android =
      "config_setting(name = 'android', values = {'crosstool_top': "
      "'//external:android/crosstool'})\n";
  const std::string rc = "build:android --crosstool_top=//external:android/crosstool";
  EXPECT_THAT(Findings(Selecting("//c:android", "//c:win", rc, kWindows + android)), IsEmpty());
}

TEST(LintWitness, AConfigStaysOnThePlatformThatItIsNamedFor) {
  EXPECT_THAT(Findings(Selecting("//c:a", "//c:win", "build:release_macos --define=a=1", kWindows)),
              ElementsAre("BUILD:1 warning ambiguous-select --cpu=x64_windows --define=a=1"));
}

TEST(LintWitness, AConfigNamedForAPlatformBringsItIntoPlay) {
  EXPECT_THAT(Findings(Selecting("//c:a", "//c:b", "build:windows --define=a=1 --define=b=1")),
              ElementsAre("BUILD:1 error ambiguous-select --config=windows"));
}

TEST(LintWitness, AHostHasItsPlatformSpecificConfig) {
  const std::string rc = "build --enable_platform_specific_config\nbuild:windows --define=a=1";
  EXPECT_THAT(Findings(Selecting("//c:a", "//c:win", rc, kWindows)),
              ElementsAre("BUILD:1 error ambiguous-select --cpu=x64_windows --config=windows"));
}

TEST(LintWitness, ASiteIsReportedOnceWithItsBranchesAndItsCaller) {
  const api::Report report = LintFiles(WithSettings({
      {"c/defs.bzl",
       "def pick(x):\n  return select({\n    '//c:a': x,\n    '//c:b': [],\n    "
       "'//conditions:default': []})"},
      {"p/BUILD",
       "load('//c:defs.bzl', 'pick')\nfilegroup(name = 'same', srcs = pick([]))\n"
       "filegroup(\n  name = 't',\n  srcs = pick(['x']))"},
      {"q/BUILD", "load('//c:defs.bzl', 'pick')\nfilegroup(name = 't', srcs = pick(['y']))"},
  }));
  ASSERT_THAT(Findings(report),
              ElementsAre("c/defs.bzl:2 warning ambiguous-select --define=a=1 --define=b=1"));
  std::vector<std::string> places;
  for (const api::Related& related : report.diagnostics(0).related()) {
    places.push_back(related.file() + ":" + std::to_string(related.line()));
  }
  EXPECT_THAT(places, ElementsAre("c/defs.bzl:3", "c/defs.bzl:4", "p/BUILD:5"));
}

}  // namespace
}  // namespace tfconfig
