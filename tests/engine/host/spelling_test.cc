#include "engine/host/spelling.h"

#include <gtest/gtest.h>

#include "tests/support/fake_host.h"

namespace tfconfig {
namespace {

TEST(PathFromHere, ReadsWhatPeopleTypeOnWindows) {
  FakeHost host;
  host.machine = {"Windows", "AMD64"};
  host.current_directory = "C:/work";
  const Files meanings = {
      {"", "C:/work"},   {"a", "C:/work/a"},      {R"(.\a\b\)", "C:/work/a/b"},
      {R"(\a)", "C:/a"}, {R"(D:\)", "D:/"},       {"c:a", "C:/work/a"},
      {"D:a", "D:/a"},   {R"(\\?\D:\a)", "D:/a"}, {R"(D:\my folder")", "D:/my folder"}};
  for (const auto& [typed, meant] : meanings) EXPECT_EQ(PathFromHere(host, typed), meant) << typed;
}

TEST(PathFromHere, ElsewhereABackslashIsALetter) {
  EXPECT_EQ(PathFromHere(FakeHost(), R"(a\b")"), R"(/w/a\b")");
}

}  // namespace
}  // namespace tfconfig
