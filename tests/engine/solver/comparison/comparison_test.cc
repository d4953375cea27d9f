#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "service/commands/diff/messages.h"
#include "tests/support/catalogues.h"

namespace tfconfig {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

// The sentences, with "! " before those that break something.
std::vector<std::string> Said(const std::string& old_yaml, const std::string& new_yaml) {
  const Catalogue before = CatalogueOf(old_yaml);
  const Catalogue after = CatalogueOf(new_yaml);
  std::vector<std::string> lines;
  for (const api::Difference& difference : AsMessages(CompareCatalogues({before, after}))) {
    lines.push_back((difference.breaking() ? "! " : "") + difference.text());
  }
  return lines;
}

TEST(Comparison, OtherWordsForTheSameMeaningAlterNothing) {
  EXPECT_THAT(Said("features: {a: {help: A}, b: {conflicts: a}, c: {requires: not (a or b)}}",
                   "features: {c: {requires: not b and not a}, b: , a: {conflicts: b}}"),
              IsEmpty());
}

TEST(Comparison, OtherSpellingsOfASettingAlterNothing) {
  const auto catalogue = [](const std::string& flag, const std::string& list,
                            const std::string& when) {
    return "features: {gpu: }\nsettings:\n  v: {type: version}\n  a: {type: bool, default: " +
           flag + "}\n  b: {type: list, default: '" + list + "', when: " + when +
           "}\nconfigure: {limits: [{require: " + when + "}]}";
  };
  const std::string old = catalogue("yes", "x,y", "gpu and v >= 2");
  EXPECT_THAT(Said(old, catalogue("TRUE", "y, x", "(v>=2) and gpu")), IsEmpty());
  EXPECT_THAT(Said(old, catalogue("off", "x,y", "gpu and v > 2")),
              ElementsAre("the default of a is now off, in place of yes",
                          "the condition of b is now gpu and v > 2, in place of gpu and v >= 2",
                          "configure no longer requires gpu and v >= 2",
                          "! configure now requires gpu and v > 2"));
}

TEST(Comparison, ChangesToSettingsLimitsAndEffects) {
  const std::string old = "features: {}\nsettings: {a: {choices: [x, y], default: x}, b: }";
  EXPECT_THAT(Said(old, "features: {}\nsettings: {b: {help: B}, a: {choices: [y, x], default: x}}"),
              IsEmpty());
  EXPECT_THAT(Said(old,
                   "features: {}\nsettings: {a: {choices: [y], default: y}}\nconfigure:\n"
                   "  limits: [{require: a}]\n  effects: [{when: linux, bazel: build -s}]"),
              ElementsAre("! the setting b is gone", "the default of a is now y, in place of x",
                          "configure now writes build -s if linux", "! a no longer takes x",
                          "! configure now requires a"));
  EXPECT_THAT(Said("features: {}\nsettings: {a: {cmake: {A: x}}}", "features: {}\nsettings: {a: }"),
              ElementsAre("! the output of a is now none, in place of A=x"));
}

TEST(Comparison, ADefaultThatShowsOnlyUnderASwitch) {
  EXPECT_THAT(Said("features: {cuda: , nccl: {default: true, requires: cuda}}",
                   "features: {cuda: , nccl: {default: not windows, requires: cuda}}"),
              ElementsAre("nccl is now off by default on windows, with cuda switched on"));
}

TEST(Comparison, TheOrderOfAlternativesChangesWhatTheSolverAdds) {
  EXPECT_THAT(Said("features: {a: , b: , c: {requires: a or b}}",
                   "features: {a: , b: , c: {requires: b or a}}"),
              ElementsAre("`tfconfig enable c` gains b, and loses a on every platform"));
}

TEST(Comparison, AFeatureThatBecomesManualStopsRequests) {
  EXPECT_THAT(
      Said("features: {a: , b: {requires: a}}", "features: {a: {manual: true}, b: {requires: a}}"),
      ElementsAre("a is now manual: the solver never switches it",
                  "! `tfconfig enable b` is now refused on every platform: "
                  "only the user may now switch a"));
}

TEST(Comparison, RenamesAndTheirRollback) {
  const std::string old_name = "features: {gpu: {help: GPU}}";
  const std::string new_name = "features: {cuda: {help: GPU, formerly: gpu}}";
  EXPECT_THAT(Said(old_name, new_name),
              ElementsAre("gpu is now called cuda; the old name still works"));
  EXPECT_THAT(Said(new_name, old_name),
              ElementsAre("! cuda is now called gpu; the old name stops working"));
  EXPECT_THAT(Said(old_name, "features: {cuda: {help: GPU}}"),
              ElementsAre("cuda is new: off by default; available on every platform",
                          "! gpu is gone; if cuda is its new name, give that 'formerly: gpu'"));
  EXPECT_THAT(Said(old_name, "features:\nretired: {gpu: {message: use a CPU}}"),
              ElementsAre("! gpu is retired: use a CPU"));
}

TEST(Comparison, Platforms) {
  EXPECT_THAT(Said("features:\nplatforms: {linux_arm64: , haiku: {kind: os}, haiku_x86: }",
                   "features:\nsupported: not ios\nplatforms: {windows: {bazel: //a:win}}"),
              ElementsAre("the project is no longer supported on ios",
                          "! the project is no longer supported on haiku_x86, which leaves the "
                          "platform table",
                          "Bazel now recognises windows in another way"));
}

TEST(Comparison, SaysNothingOfAPlatformWhereNothingChanged) {
  EXPECT_THAT(Said("features: {a: {platforms: not windows}}", "features: {a: {platforms: linux}}"),
              ElementsAre("! a is now unavailable on macos, android, ios and freebsd_x86_64",
                          "! a build with a switched on now fails on macos, android, ios and "
                          "freebsd_x86_64: a is not available on this platform (needs linux)"));
}

TEST(Comparison, Profiles) {
  const std::string features = "features: {a: , b: {platforms: linux}}\nprofiles:\n";
  EXPECT_THAT(
      Said(features + "  p: {enable: a}\n  q: {enable: a, platform: linux}\n  r:",
           features + "  p: {enable: [a, b]}\n  q: {enable: a, platform: macos}\n  s:"),
      ElementsAre("the profile p gains b on linux",
                  "! the profile p no longer holds on every platform but linux: the profile asked "
                  "for b; b is not available on this platform (needs linux)",
                  "the profile q is now for macos", "! the profile r is gone",
                  "the profile s is new"));
}

}  // namespace
}  // namespace tfconfig
