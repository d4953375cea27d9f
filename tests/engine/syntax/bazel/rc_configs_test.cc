#include "engine/syntax/bazel/rc_configs.h"

#include <gmock/gmock.h>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "tests/support/fake_host.h"

namespace tfconfig::bazel {
namespace {

std::string CommandLine(const Files& files, const std::vector<std::string>& arguments,
                        string_view os = "linux") {
  const WorkspaceRc rc(FakeHost(files), FakeHost::kWorkspace, {});
  return absl::StrJoin(RcConfigs(rc).CommandLine(os, arguments), " ");
}

TEST(RcConfigs, CommonComesBeforeBuildAndConfigsExpandInPlace) {
  const Files files = {
      {".bazelrc", "build -a --config x -b\ncommon -c\ntest -t\nbuild:x -y\ncommon:x -x\n"}};
  EXPECT_EQ(CommandLine(files, {"-d"}), "-c -a --config=x -x -y -b -d");
}

TEST(RcConfigs, AnImportActsInPlaceEachTime) {
  const Files files = {{".bazelrc", "import %workspace%/more\nbuild -a\ntry-import more\n"},
                       {"more", "build -m"}};
  EXPECT_EQ(CommandLine(files, {}), "-m -a -m");
}

TEST(RcConfigs, TheHostsConfigStandsAtTheFlag) {
  const std::string flag = "--enable_platform_specific_config";
  const Files files = {{".bazelrc", "build " + flag + " -a\nbuild:windows -w\n"}};
  EXPECT_EQ(CommandLine(files, {}, "windows"), flag + " --config=windows -w -a");
  EXPECT_EQ(CommandLine(files, {}), flag + " -a");
  EXPECT_THAT(CommandLine(files, {"--noenable_platform_specific_config"}, "windows"),
              testing::Not(testing::HasSubstr("-w")));
}

TEST(RcConfigs, ExpansionEnds) {
  EXPECT_EQ(CommandLine({{".bazelrc", "build:x --config=x -a"}}, {"--config=x"}),
            "--config=x --config=x -a");
  std::string doubling;
  for (int i = 0; i < 60; ++i)
    absl::StrAppend(&doubling, "build:c", i, " --config=c", i + 1, " --config=c", i + 1, "\n");
  EXPECT_EQ(CommandLine({{".bazelrc", doubling}}, {"--config=c0"}), "--config=c0");
}

}  // namespace
}  // namespace tfconfig::bazel
