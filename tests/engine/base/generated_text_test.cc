#include "engine/base/generated_text.h"

#include <gmock/gmock.h>

namespace tfconfig {
namespace {

std::vector<int> GeneratedLines(const std::string& text) {
  const SourceFile file("file", text);
  GeneratedText generated;
  std::vector<int> lines;
  for (int line = 1; !file.Line(line).empty(); ++line) {
    if (generated.Holds({&file, line, 1})) lines.push_back(line);
  }
  return lines;
}

TEST(GeneratedText, LiesBetweenMarkers) {
  EXPECT_THAT(GeneratedLines("a\n# tfconfig: begin cmake\nb\n# tfconfig: end cmake\nc\n"),
              testing::ElementsAre(3, 4));
}

TEST(GeneratedText, IsNotBegunByProseAboutAMarker) {
  EXPECT_THAT(GeneratedLines("# Add 'tfconfig: begin cmake' here one day.\noption(A \"\")\n"),
              testing::IsEmpty());
}

}  // namespace
}  // namespace tfconfig
