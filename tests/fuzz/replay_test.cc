#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <sstream>

#include "tests/fuzz/targets.h"

namespace tfconfig {
namespace {

TEST(Fuzz, KeptInputsRunCleanly) {
  for (const FuzzTarget& target : FuzzTargets()) {
    int count = 0;
    for (const auto& entry :
         std::filesystem::directory_iterator(SOURCE_DIR "/tests/cases/fuzz/" + target.name)) {
      std::ostringstream text;
      text << std::ifstream(entry.path(), std::ios::binary).rdbuf();
      EXPECT_EQ(target.run(text.str()), "") << entry.path();
      ++count;
    }
    EXPECT_GT(count, 0) << target.name;
  }
}

}  // namespace
}  // namespace tfconfig
