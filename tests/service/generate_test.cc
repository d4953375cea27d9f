#include <gmock/gmock.h>

#include "absl/strings/str_replace.h"
#include "tests/support/operations.h"

namespace tfconfig {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::StartsWith;

constexpr const char* kRcInRegion = "outputs: {bazelrc: .bazelrc}\nfeatures: {a: }";

TEST(Generate, KeepsEveryByteOutsideARegionAndItsLineEnds) {
  const std::string above = "\xEF\xBB\xBF# caf\xE9 \r\n  ## tfconfig: begin bazelrc\r\n";
  const std::string below = "  #tfconfig: end bazelrc  \nbuild --x";
  FakeHost host({{"tfconfig.yaml", kRcInRegion}, {".bazelrc", above + "old\n" + below}});
  ASSERT_TRUE(RunGenerate(host).ok());
  EXPECT_THAT(host.Get(".bazelrc"), StartsWith(above + "  # a\r\n  build:a --define="));
  EXPECT_THAT(host.Get(".bazelrc"), EndsWith("=false\r\n" + below));
}

TEST(Generate, FillsSeveralRegionsOfOneFile) {
  FakeHost host({{"tfconfig.yaml",
                  "outputs: {help: README.md, markdown: README.md}\n"
                  "features: {a: {help: 'tfconfig: end help'}}"},
                 {"README.md",
                  "Write `tfconfig: begin help` to start.\n"
                  "<!-- tfconfig: begin markdown -->\n<!-- tfconfig: end markdown -->\n"
                  "<!--tfconfig: begin help-->\n<!--tfconfig: end help-->\n"}});
  ASSERT_TRUE(RunGenerate(host).ok());
  EXPECT_THAT(host.Get("README.md"), HasSubstr("begin markdown -->\n| Feature |"));
  EXPECT_THAT(host.Get("README.md"), HasSubstr("begin help-->\n```text\n"));
  EXPECT_TRUE(RunGenerate(host, /*check=*/true).ok());
}

TEST(Generate, RefusesMarkersThatDoNotPairUp) {
  const std::string begin = "# tfconfig: begin bazelrc\n";
  const std::string end = "# tfconfig: end bazelrc\n";
  for (const std::string& text :
       {begin, end, end + begin, begin + end + begin + end, begin + "# tfconfig: end bazlerc\n"}) {
    FakeHost host({{"tfconfig.yaml", kRcInRegion}, {".bazelrc", text}});
    const api::Report report = RunGenerate(host, /*check=*/false, /*force=*/true);
    EXPECT_EQ(report.exit_code(), 2) << text;
    EXPECT_THAT(RulesIn(report), Contains("region")) << text;
    EXPECT_THAT(host.written, IsEmpty());
  }
}

TEST(Generate, ReplacesAHandWrittenFileOnlyWhenForced) {
  FakeHost host({{"tfconfig.yaml", kRcInRegion}, {".bazelrc", "build --mine\n"}});
  EXPECT_EQ(RunGenerate(host).exit_code(), 2);
  EXPECT_EQ(RunGenerate(host, /*check=*/true).exit_code(), 1);
  EXPECT_THAT(host.written, IsEmpty());
  EXPECT_TRUE(RunGenerate(host, /*check=*/false, /*force=*/true).ok());
  EXPECT_THAT(host.Get(".bazelrc"), Not(HasSubstr("--mine")));
}

TEST(Generate, DoesNotHideOrRepeatHandWrittenTargets) {
  FakeHost hidden({{"tfconfig.yaml", "features: {a: }"}, {"tfconfig/BUILD", "# mine\n"}});
  EXPECT_THAT(RulesIn(RunGenerate(hidden)), ElementsAre("second-build-file"));
  FakeHost repeated({{"tfconfig.yaml", "outputs: {build: BUILD}\nfeatures: {a: }"},
                     {"BUILD",
                      "# alias(name = \"a\")\nconfig_setting(name = \"no_a_support\")\n"
                      "# tfconfig: begin build\n# tfconfig: end build\n"}});
  const api::Report report = RunGenerate(repeated);
  ASSERT_THAT(RulesIn(report), ElementsAre("name-collision"));
  EXPECT_EQ(report.diagnostics(0).line(), 2);
}

TEST(Generate, TakesACrlfCheckoutAsFresh) {
  FakeHost host(Files{{"tfconfig.yaml", "features: {a: }"}});
  RunGenerate(host);
  for (const std::string& path : host.written) {
    host.Put(path, absl::StrReplaceAll(host.Get(path), {{"\n", "\r\n"}}));
  }
  host.written.clear();
  EXPECT_THAT(RulesIn(RunCheck(host)), IsEmpty());
  EXPECT_TRUE(RunGenerate(host).ok());
  EXPECT_THAT(host.written, IsEmpty());
}

TEST(Generate, FoldsTheKeysOfAMacroForOldBazel) {
  FakeHost host({{"tfconfig.yaml", "features: {a: }"}, {".bazelversion", "6.1.2\n"}});
  RunGenerate(host);
  EXPECT_THAT(host.Get("tfconfig/features.bzl"), Not(HasSubstr("no_a_support")));
  host.Put("tfconfig.yaml", "bazel: {version: 6.2}\nfeatures: {a: }");
  EXPECT_THAT(RulesIn(RunCheck(host)), Contains("stale-output"));
  RunGenerate(host);
  EXPECT_THAT(host.Get("tfconfig/features.bzl"), HasSubstr("no_a_support"));
}

TEST(Generate, SolvesTheUsersRequestsAgain) {
  FakeHost host(Files{{"tfconfig.yaml", "features: {a: , b: }"}});
  RunEnable(host, "a");
  host.Put("tfconfig.yaml", "features: {a: {requires: b}, b: }");
  EXPECT_TRUE(RunGenerate(host).ok());
  EXPECT_THAT(host.Get(".tf_configure.cmake"), HasSubstr("ENABLE_B ON"));
  host.Put("tfconfig.yaml", "features: {a: {platforms: ios}}");
  const api::Report report = RunGenerate(host);
  EXPECT_TRUE(report.ok());
  EXPECT_THAT(RulesIn(report), ElementsAre("stale-local-file"));
}

TEST(Generate, ServesAProjectWithOneBuildSystem) {
  FakeHost host(
      Files{{"tfconfig.yaml", "outputs: {bazelrc: no, build: no, bzl: no}\nfeatures: {a: }"}});
  RunGenerate(host);
  RunEnable(host, "a");
  EXPECT_THAT(host.written,
              ElementsAre("tfconfig/features.cmake", "tfconfig.local.yaml", ".tf_configure.cmake"));
}

}  // namespace
}  // namespace tfconfig
