#include "engine/solver/profile.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "engine/solver/solve.h"
#include "tests/support/catalogues.h"

namespace tfconfig {
namespace {

TEST(SolvedProfile, GivesEachPlatformWhatSolvingGivesIt) {
  int with_variants = 0;
  for (int seed = 0; seed < 600 && !HasFailure(); ++seed) {
    Random random(seed);
    const std::string yaml = RandomCatalogue(random, 5) + "profiles: {p: {enable: f4}}";
    SCOPED_TRACE(yaml);
    const Catalogue catalogue = CatalogueOf(yaml);
    const std::vector<SolvedProfile> variants = SolveProfile(catalogue, catalogue.profiles[0]);
    with_variants += variants.size() > 1 ? 1 : 0;
    std::set<std::string> names;
    for (const SolvedProfile& variant : variants) EXPECT_TRUE(names.insert(variant.name).second);
    for (const Platform platform : SupportedPlatforms(catalogue)) {
      const auto solution = Solve(catalogue, platform, RequestsOf(catalogue.profiles[0]));
      bool is_served = false;
      for (const SolvedProfile& variant : variants) {
        if (std::ranges::count(variant.platforms, platform) == 0) continue;
        const Configuration built = Evaluate(catalogue, platform, variant.configuration.switches);
        is_served = true;
        EXPECT_TRUE(built.errors.empty() && solution && built.enabled == solution->enabled);
      }
      EXPECT_EQ(is_served, solution.has_value());
    }
  }
  EXPECT_GT(with_variants, 20);
}

}  // namespace
}  // namespace tfconfig
