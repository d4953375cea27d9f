#include "engine/base/path.h"

#include <gtest/gtest.h>

#include <filesystem>
#include <vector>

namespace tfconfig {
namespace {

namespace fs = std::filesystem;

// Every path of up to three parts, from the root or not.
std::vector<std::string> SmallPaths() {
  std::vector<std::string> paths = {"", "/"};
  for (size_t i = 0; paths.size() < 170; ++i) {
    const std::string start = paths[i] + (paths[i].empty() || paths[i] == "/" ? "" : "/");
    for (const char* part : {"a", "b\\c", ".", ".."}) paths.push_back(start + part);
  }
  return paths;
}

TEST(Path, AgreesWithTheStandardLibraryWithoutDrives) {
  for (const std::string& a : SmallPaths()) {
    EXPECT_EQ(ParentPath(a), fs::path(a).parent_path().string());
    EXPECT_EQ(BaseName(a), fs::path(a).filename().string());
    for (const std::string& b : SmallPaths()) {
      std::string joined = (fs::path(a) / b).lexically_normal().string();
      if (joined.size() > 1 && joined.ends_with('/')) joined.pop_back();
      ASSERT_EQ(JoinPath(a, b), joined == "." ? "" : joined) << a << " " << b;
      ASSERT_EQ(RelativePath(a, b), fs::path(a).lexically_relative(b).string()) << a << " " << b;
    }
  }
}

TEST(Path, ADriveIsARoot) {
  EXPECT_EQ(ParentPath("C:/a"), "C:/");
  EXPECT_EQ(ParentPath("C:/"), "C:/");
  EXPECT_EQ(JoinPath("C:/a", "../../b"), "C:/b");
  EXPECT_EQ(JoinPath("C:/a", "D:/"), "D:/");
  EXPECT_EQ(RelativePath("c:/a/b", "C:/a"), "b");
  EXPECT_EQ(RelativePath("D:/a/b", "C:/a"), "D:/a/b");
  EXPECT_FALSE(IsWithin("D:/a/b", "C:/a"));
}

}  // namespace
}  // namespace tfconfig
