#include "engine/syntax/bazel/rc_file.h"

#include <gmock/gmock.h>

#include "engine/syntax/bazel/version.h"
#include "tests/support/fake_host.h"

namespace tfconfig {
namespace {

using ::testing::ElementsAre;

std::vector<std::string> Arguments(const std::string& text) {
  const SourceFile file(".bazelrc", text);
  std::vector<std::string> words;
  for (const RcLine& line : ParseRc(file)) {
    for (const RcWord& word : line.arguments) words.push_back(word.text);
  }
  return words;
}

TEST(RcFile, SplitsWordsAsBazelDoes) {
  EXPECT_THAT(Arguments(R"(build "a b" 'a b' a\ b x"y z" "")"),
              ElementsAre("a b", "a b", "a b", "xy z"));
  EXPECT_THAT(Arguments(R"(build 'C:\a\b' "a#b" a\#b a#b c)"),
              ElementsAre("C:ab", "a#b", "a#b", "a"));
  EXPECT_THAT(Arguments("build \"open\r\nbuild b\\\r\nc\r\n"), ElementsAre("open", "bc"));
  EXPECT_THAT(Arguments("# swallows \\\nbuild a\nbuild b"), ElementsAre("b"));
}

TEST(WorkspaceRc, FindsUndefinedConfigsThroughImportsAndExpansion) {
  const FakeHost host(Files{
      {".bazelrc",
       "import %workspace%/a.rc\ntry-import %workspace%/absent\nimport skip.rc\n"
       "test:only_test --x\nbuild:empty # nothing\n"},
      {"a.rc",
       "import %workspace%/.bazelrc\nbuild:a --config=b\ncommon:b --x --config=a\n"
       "build:broken --config=gone\n"},
      {"skip.rc", "build:skipped --x\n"},
  });
  const WorkspaceRc rc(host, FakeHost::kWorkspace, {"skip.rc"});
  EXPECT_TRUE(rc.Includes("a.rc"));
  EXPECT_EQ(rc.UndefinedConfig("a"), std::nullopt);
  EXPECT_EQ(rc.UndefinedConfig("broken"), "gone");
  for (const char* name : {"only_test", "empty", "skipped"}) {
    EXPECT_EQ(rc.UndefinedConfig(name), name);
  }
}

TEST(BazelVersion, ReadsWhatBazeliskTakes) {
  EXPECT_EQ(ParseBazelVersion("6.1.2"), (BazelVersion{6, 1, 2}));
  EXPECT_EQ(ParseBazelVersion("6.10"), (BazelVersion{6, 10}));
  EXPECT_EQ(ParseBazelVersion("fork/8.0.0rc1"), (BazelVersion{8, 0}));
  EXPECT_TRUE(ParseBazelVersion("6.x")->AllowsEqualMatches());
  EXPECT_FALSE(ParseBazelVersion("5.x")->AllowsEqualMatches());
  EXPECT_EQ(ParseBazelVersion("latest"), std::nullopt);
  const FakeHost host(Files{{".bazelversion", "\xEF\xBB\xBF# pinned\r\n5.4.1\r\n"}});
  EXPECT_EQ(ReadBazelVersion(host, FakeHost::kWorkspace), (BazelVersion{5, 4, 1}));
}

TEST(BazelVersion, MeetsTheConditionsOfAnImport) {
  const BazelVersion version{8, 2, 1};
  for (const char* condition :
       {">=8.2.1", ">8.2", "<9", "<=8.2.1", "==8.2.1", "!=8.2", "~8", "~8.2"})
    EXPECT_TRUE(version.Meets(condition)) << condition;
  for (const char* condition :
       {">8.2.1", "<8.2.1", "==8", "!=8.2.1", "~8.1", "~8.2.2", "~7", ">=x"})
    EXPECT_FALSE(version.Meets(condition)) << condition;
}

}  // namespace
}  // namespace tfconfig
