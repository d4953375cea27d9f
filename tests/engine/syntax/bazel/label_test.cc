#include "engine/syntax/bazel/label.h"

#include <gmock/gmock.h>

#include "engine/builds/bazel/file_tree.h"

namespace tfconfig::bazel {
namespace {

TEST(Label, EverySpellingHasOneFullForm) {
  const RepositoryAliases aliases = {{"app", ""}};
  const std::pair<const char*, const char*> spellings[] = {
      {"x", "@r//p:x"},
      {":d/x", "@r//p:d/x"},
      {"//a/b", "@r//a/b:b"},
      {"//:x", "@r//:x"},
      {"@//a:x", "//a:x"},
      {"@@//a:x", "//a:x"},
      {"@app//a", "//a:a"},
      {"@o", "@o//:o"},
      {"@@o//a:x", "@o//a:x"},
      {"//conditions:default", "//conditions:default"},
      {"@o//conditions:default", "@o//conditions:default"}};
  for (const auto& [text, full] : spellings) EXPECT_EQ(FullLabel(text, {&aliases, "r", "p"}), full);
}

TEST(Glob, StarsStayWithinAFolderUnlessDoubled) {
  EXPECT_TRUE(MatchesGlob("*_test.*", "a_test_test.cc"));
  EXPECT_FALSE(MatchesGlob("*.cc", "d/a.cc"));
  EXPECT_TRUE(MatchesGlob("**/*.cc", "a.cc"));
  EXPECT_TRUE(MatchesGlob("d/**/e/*", "d/e/x/e/a"));
  EXPECT_FALSE(MatchesGlob("*.txt", ".hidden.txt"));
  EXPECT_FALSE(MatchesGlob("*a*a*a*a*a*a*a*a*a*a*a*a*b", std::string(200, 'a')));
}

}  // namespace
}  // namespace tfconfig::bazel
