// The matrix against every setting of the switches, on small seeded catalogues.
#include <gtest/gtest.h>

#include <set>

#include "absl/strings/str_cat.h"
#include "engine/solver/matrix/matrix.h"
#include "tests/support/catalogues.h"
#include "tests/support/configurations.h"

namespace tfconfig {
namespace {

using Pairs = std::set<std::pair<std::string, std::string>>;

Pairs PairsIn(const Catalogue& catalogue, const std::vector<Configuration>& rows) {
  std::set<std::pair<std::string, std::vector<bool>>> distinct;
  for (const Configuration& row : rows) {
    distinct.emplace(catalogue.platforms.NameOf(row.platform), row.enabled);
  }
  Pairs pairs;
  for (const auto& [platform, enabled] : distinct) {
    std::vector<std::string> values = {platform};
    for (AtomId id = 0; id < catalogue.atom_count(); ++id) {
      const Selection* selection = catalogue.SelectionOf(id);
      if (selection != nullptr &&
          (!catalogue.atom(id).is_value() || !enabled[id] || selection->values.size() == 1))
        continue;
      values.push_back(absl::StrCat(id, enabled[id] ? " on" : " off"));
      for (const std::string& earlier : values) pairs.emplace(earlier, values.back());
    }
    pairs.emplace(platform, platform);
  }
  return pairs;
}

void ExpectValidWithFewestSwitches(const Catalogue& catalogue, const Configuration& row) {
  const Configuration built = Evaluate(catalogue, row.platform, row.switches);
  EXPECT_TRUE(built.errors.empty());
  EXPECT_EQ(built.enabled, row.enabled);
  for (AtomId id = 0; id < catalogue.atom_count(); ++id) {
    std::vector<Switch> fewer = row.switches;
    if (std::exchange(fewer[id], Switch::kAuto) == Switch::kAuto) continue;
    EXPECT_NE(Evaluate(catalogue, row.platform, fewer).enabled, row.enabled);
  }
}

// Returns how many rows were added to the given ones.
size_t CheckMatrix(const std::string& yaml, Random& random) {
  SCOPED_TRACE(yaml);
  const Catalogue catalogue = CatalogueOf(yaml);
  std::vector<Platform> platforms;
  std::vector<Configuration> valid;
  for (const string_view name : {"linux_x86_64", "windows_arm64", "macos_x86_64"}) {
    std::vector<Configuration> all = AllConfigurations(catalogue, PlatformOf(catalogue, name));
    std::erase_if(all, [](const Configuration& one) { return !one.errors.empty(); });
    if (all.empty() || (!platforms.empty() && random.Percent(25))) continue;
    platforms.push_back(all[0].platform);
    valid.insert(valid.end(), all.begin(), all.end());
  }
  if (platforms.empty()) return 0;
  std::vector<Configuration> rows(random.Below(3));
  for (Configuration& row : rows) row = valid[random.Below(static_cast<int>(valid.size()))];
  const auto given_count = std::ssize(rows);

  const std::vector<Configuration> added = CoverPairs(catalogue, platforms, rows);
  for (const Configuration& row : added) ExpectValidWithFewestSwitches(catalogue, row);
  rows.insert(rows.end(), added.begin(), added.end());
  const Pairs possible = PairsIn(catalogue, valid);
  EXPECT_EQ(PairsIn(catalogue, rows), possible);
  for (auto dropped = given_count; dropped < std::ssize(rows); ++dropped) {
    std::vector<Configuration> fewer = rows;
    fewer.erase(fewer.begin() + dropped);
    EXPECT_LT(PairsIn(catalogue, fewer).size(), possible.size());
  }
  return added.size();
}

TEST(MatrixByBruteForce, CoversEveryPossiblePairAndNoRowCanGo) {
  size_t rows = 0;
  for (int seed = 0; seed < Seeds(600) && !HasFailure(); ++seed) {
    Random random(seed);
    rows += CheckMatrix(RandomCatalogue(random, 1 + random.Below(6)), random);
  }
  EXPECT_GT(rows, Seeds(2000));
}

TEST(MatrixByBruteForce, CoversChoicesRangesAndProbesToo) {
  size_t rows = 0;
  for (int seed = 0; seed < Seeds(300) && !HasFailure(); ++seed) {
    Random random(seed);
    rows += CheckMatrix(RandomCatalogue(random, 2 + random.Below(2), Kinds::kAll), random);
  }
  EXPECT_GT(rows, Seeds(2000));
}

// Rules of three features each, so that a choice can prove wrong long after it was made.
TEST(MatrixByBruteForce, FindsItsWayOutOfDeadEnds) {
  size_t rows = 0;
  for (int seed = 0; seed < Seeds(60) && !HasFailure(); ++seed) {
    Random random(seed);
    std::string yaml = "features: {f0: , f1: , f2: , f3: , f4: , f5: , f6: }\nrules:\n";
    for (int word = 0; word < 3 * 22; ++word) {
      absl::StrAppend(&yaml, word % 3 == 0 ? "\n- require: " : " or ");
      absl::StrAppend(&yaml, random.Percent(50) ? "not f" : "f");
      absl::StrAppend(&yaml, random.Below(7));
    }
    rows += CheckMatrix(yaml, random);
  }
  EXPECT_GT(rows, Seeds(200));
}

TEST(Matrix, GivesEachPlatformARowEvenWithoutFeatures) {
  const Catalogue catalogue = CatalogueOf("features:");
  EXPECT_EQ(CoverPairs(catalogue, SupportedPlatforms(catalogue), {}).size(),
            catalogue.platforms.rows.size());
}

// N rows cover at most C(N - 1, ceil(N / 2)) free features: five cover four, and six cover ten.
TEST(Matrix, ReachesTheKnownOptimumForFreeFeatures) {
  const Catalogue catalogue =
      CatalogueOf("features: {a: , b: , c: , d: , e: , f: , g: , h: , i: , j: }");
  EXPECT_EQ(CoverPairs(catalogue, {PlatformOf(catalogue, "linux")}, {}).size(), 6);
}

}  // namespace
}  // namespace tfconfig
