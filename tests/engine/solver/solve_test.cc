// Which answer the solver gives where there are several, and how it words a refusal.
#include "engine/solver/solve.h"

#include <gmock/gmock.h>

#include "absl/strings/str_cat.h"
#include "engine/solver/survey.h"
#include "engine/solver/wording.h"
#include "tests/support/catalogues.h"

namespace tfconfig {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

// The switches that the solver adds, such as "+cuda -xla".
std::string Added(const std::string& yaml, string_view words) {
  const Catalogue catalogue = CatalogueOf(yaml);
  const Requests requests = RequestsOf(catalogue, words);
  const auto solution = Solve(catalogue, PlatformOf(catalogue, "linux"), requests);
  if (!solution) return "refused";
  const std::vector<Switch> asked = RequestedSwitches(catalogue, requests);
  std::string added;
  for (FeatureId id = 0; id < catalogue.size(); ++id) {
    if (solution->switches[id] == asked[id]) continue;
    absl::StrAppend(&added, added.empty() ? "" : " ", solution->enabled[id] ? "+" : "-",
                    catalogue.features[id].name);
  }
  return added;
}

std::vector<std::string> Reasons(const std::string& yaml, string_view words) {
  const Catalogue catalogue = CatalogueOf(yaml);
  const Requests requests = RequestsOf(catalogue, words);
  const Platform platform = PlatformOf(catalogue, "linux");
  std::vector<std::string> lines;
  for (const Demand& reason : ExplainRefusal(catalogue, platform, requests)) {
    lines.push_back(DemandText(catalogue, reason, platform, requests));
  }
  return lines;
}

std::vector<std::string> Warnings(const std::string& yaml) {
  const Catalogue catalogue = CatalogueOf(yaml);
  Diagnostics diagnostics;
  Survey(catalogue).Warn(diagnostics);
  return Rendered(diagnostics);
}

TEST(Solve, TakesTheAlternativeWrittenFirstWhateverTheDeclarationOrder) {
  EXPECT_EQ(Added("features: {a: , b: , x: {requires: b or a}}", "+x"), "+b");
  EXPECT_EQ(Added("features: {a: , b: , x: {requires: a or b}}", "+x"), "+a");
  EXPECT_EQ(Added("features: {a: , b: }\nrules:\n- require: exactly_one(b, a)", ""), "+b");
  EXPECT_EQ(Added("features: {c: , a: {requires: c}, b: , x: {requires: a or b}}", "+x"), "+c +a");
}

TEST(Solve, KeepsDefaultsBeforeItLooksAtTheOrder) {
  EXPECT_EQ(
      Added("features: {d: {default: on}, a: {conflicts: d}, b: , x: {requires: a or b}}", "+x"),
      "+b");
  EXPECT_EQ(Added("features: {d: {default: on}, a: , x: {requires: not d or a}}", "+x"), "+a");
  EXPECT_EQ(
      Added("features: {d: {default: on}, e: {default: on}, x: {requires: not e or not d}}", "+x"),
      "-e");
}

TEST(Solve, ADefaultPullsNothingIn) {
  const std::string yaml = "features: {cuda: , nccl: {default: on, requires: cuda}}";
  EXPECT_EQ(Added(yaml, ""), "");
  EXPECT_EQ(Added(yaml, "+nccl"), "+cuda");
  EXPECT_EQ(Added("features: {c: {default: on}, e: , d: {default: on, requires: c or e},"
                  " x: {requires: not c}}",
                  "+x"),
            "-c");
}

TEST(Solve, UsesWhatIsNeededAnyway) {
  EXPECT_EQ(Added("features: {a: , b: , x: {requires: a or b}, y: {requires: b}}", "+x +y"), "+b");
  EXPECT_EQ(Added("features: {a: , b: {default: on}, x: {requires: a or b}}", "+x"), "");
  EXPECT_EQ(Added("features: {c: , b: {default: on, requires: c}, x: {requires: b}}", "+x"), "+c");
}

TEST(Solve, FollowsRulesThatItsOwnSwitchesBreak) {
  EXPECT_EQ(
      Added("features: {a: , b: , c: , x: {requires: c}}\nrules:\n- require: c implies (b or a)",
            "+x"),
      "+b +c");
}

TEST(Solve, PassesOverADeadEndThatPropagationCannotSee) {
  EXPECT_EQ(Added(R"(
features:
  p:
  q:
  a: {requires: (p or q) and (p or not q) and (not p or q) and (not p or not q)}
  b:
  x: {requires: a or b})",
                  "+x"),
            "+b");
}

TEST(Solve, LeavesManualFeaturesAlone) {
  EXPECT_EQ(Added("features: {m: {manual: yes}, a: , x: {requires: m or a}}", "+x"), "+a");
  EXPECT_EQ(Added("features: {m: {manual: yes}, x: {requires: m}}", "+x"), "refused");
  EXPECT_EQ(
      Added("features: {c: , m: {manual: yes, default: on, requires: c}, x: {requires: m}}", "+x"),
      "+c");
}

TEST(Solve, FollowsALongChainWithoutRecursion) {
  std::string yaml = "features:\n  f0:\n";
  for (int i = 1; i < 20000; ++i) absl::StrAppend(&yaml, "  f", i, ": {requires: f", i - 1, "}\n");
  EXPECT_EQ(std::ranges::count(Added(yaml, "+f19999"), '+'), 19999);
}

TEST(Refusal, ReadsAsAChainFromTheRequest) {
  EXPECT_THAT(
      Reasons("features: {a: {conflicts: b}, b: , y: , x: {requires: b and y}}", "+x +a +y"),
      ElementsAre("you asked for x", "x requires b", "b conflicts with a", "you asked for a"));
}

TEST(Refusal, BlamesAManualFeatureOnlyIfNothingElseIsInTheWay) {
  EXPECT_THAT(Reasons("features: {m: {manual: yes, platforms: not linux}, x: {requires: m}}", "+x"),
              ElementsAre("you asked for x", "x requires m", "m is not available on linux"));
}

TEST(Survey, WarnsOfFeaturesThatCanNeverBeOn) {
  EXPECT_THAT(Warnings("features: {a: , x: {requires: a, conflicts: a}}"),
              ElementsAre(HasSubstr("1:17: x can never be enabled")));
  EXPECT_THAT(Warnings("supported: not ios\nfeatures: {x: {platforms: ios}}"),
              ElementsAre(HasSubstr("x can never be enabled")));
  EXPECT_THAT(Warnings("features: {m: {manual: yes, platforms: ios}, x: {requires: m}}"),
              IsEmpty());
}

TEST(Survey, WarnsWhereOnlyDeclarationOrderSettlesAConflict) {
  EXPECT_THAT(Warnings("features: {b: {default: on}, a: {default: macos, conflicts: b}}"),
              ElementsAre(HasSubstr("only declaration order makes b win")));
  EXPECT_THAT(Warnings("features: {b: {default: on}, a: {default: not b, conflicts: b}}"),
              IsEmpty());
  EXPECT_THAT(Warnings("features: {b: {default: linux}, a: {default: ios, conflicts: b}}"),
              IsEmpty());
}

}  // namespace
}  // namespace tfconfig
