#include "engine/syntax/yaml/edit.h"

#include <gtest/gtest.h>

namespace tfconfig {
namespace {

std::string Set(const std::string& text) {
  return EditYaml(text, "requests", {{"x", "on"}}).value_or("refused");
}

std::string Remove(const std::string& text) {
  return EditYaml(text, "requests", {{"x", std::nullopt}}).value_or("refused");
}

TEST(EditYaml, AddsInTheStyleOfTheFile) {
  EXPECT_EQ(Set("# only a comment"), "# only a comment\nrequests:\n  x: on\n");
  EXPECT_EQ(Set("requests: # mine\nformat: 1\n"), "requests: # mine\n  x: on\nformat: 1\n");
  EXPECT_EQ(Set("requests:\r\n    a: off # why\r\n# end"),
            "requests:\r\n    a: off # why\r\n    x: on\r\n# end");
  EXPECT_EQ(Set("requests:\n  a: off"), "requests:\n  a: off\n  x: on\n");
  EXPECT_EQ(Set("requests: {a: off}\n"), "requests: {x: on, a: off}\n");
  EXPECT_EQ(Set("requests: {}\n"), "requests: {x: on}\n");
  EXPECT_EQ(Set("requests: ~ # none\n"), "requests: {x: on} # none\n");
  EXPECT_EQ(Set(R"({"format": 1})"), R"({"requests": {"x": "on"}, "format": 1})");
  EXPECT_EQ(Set("{format: 1}"), "{requests: {x: on}, format: 1}");
  EXPECT_EQ(EditYaml("# top\nformat: 1\nrequests:\n  a: on\n", "", {{"platform", "ios"}}),
            "# top\nformat: 1\nplatform: ios\nrequests:\n  a: on\n");
}

TEST(EditYaml, ChangesOnlyTheValue) {
  EXPECT_EQ(Set("\xEF\xBB\xBFrequests: {\"x\":  'no'}  # é\n"),
            "\xEF\xBB\xBFrequests: {\"x\":  on}  # é\n");
}

TEST(EditYaml, RemovesAnEntryAndKeepsItsComment) {
  EXPECT_EQ(Remove("requests:\r\n  x: on\r\n  a: on\r\n"), "requests:\r\n  a: on\r\n");
  EXPECT_EQ(Remove("requests:\n  # above\n  x: on  # beside\n"),
            "requests:\n  # above\n  # beside\n");
  EXPECT_EQ(Remove("requests: {x: on, a: on}"), "requests: {a: on}");
  EXPECT_EQ(Remove("requests: {a: on, x: on}"), "requests: {a: on}");
}

TEST(EditYaml, MakesSeveralEditsAtOnce) {
  const auto edit = [](const std::string& text) {
    return EditYaml(
               text, "requests",
               {{"y", "on"}, {"c", std::nullopt}, {"b", std::nullopt}, {"x", "on"}, {"a", "off"}})
        .value_or("refused");
  };
  EXPECT_EQ(edit("requests:\n  a: on\n  b: on\n  c: on"),
            "requests:\n  a: off\n  y: on\n  x: on\n");
  EXPECT_EQ(edit("requests: {a: on, b: on, c: on}"), "requests: {y: on, x: on, a: off}");
  EXPECT_EQ(edit("requests:\n  b: on\n  c: on\n"), "requests:\n  y: on\n  x: on\n  a: off\n");
  EXPECT_EQ(edit("format: 1"), "format: 1\nrequests:\n  y: on\n  x: on\n  a: off\n");
}

TEST(EditYaml, RefusesWhatItWouldDamage) {
  EXPECT_EQ(Set("requests:\n  x: &both off\n  a: *both\n"), "refused");
  EXPECT_EQ(Remove("requests:\n  a: &both off\n  x: *both\n"), "refused");
}

}  // namespace
}  // namespace tfconfig
