#include "engine/solver/comparison/comparison.h"

#include <algorithm>
#include <set>

#include "absl/strings/str_cat.h"
#include "engine/base/budget.h"
#include "engine/solver/comparison/differences.h"
#include "engine/solver/platform_list.h"

namespace tfconfig {
namespace {

// Platforms with the same traits share an answer.
using Traits = std::pair<std::vector<bool>, std::vector<bool>>;

Traits TraitsOfPair(const comparison::Pairing& pairing, comparison::PlatformPair pair) {
  return {TraitsOf(pairing.before, pair.before), TraitsOf(pairing.after, pair.after)};
}

// The features, times the features and rules that the change may affect, for each group of
// platforms. Time grows with it.
int64_t SizeOfComparison(const comparison::Pairing& pairing) {
  int64_t questions = 0;
  std::set<Traits> groups;
  for (const Platform platform : SupportedPlatforms(pairing.before)) {
    const std::optional<comparison::PlatformPair> pair = pairing.PairOf(platform);
    if (!pair || !groups.insert(TraitsOfPair(pairing, *pair)).second) continue;
    // New features count as changed, but nothing is asked about them.
    const int64_t changed = std::ranges::count(pairing.Unchanged(*pair), false) -
                            std::ranges::count(pairing.predecessor, std::optional<FeatureId>());
    if (changed > 0 || !pairing.HasSameRules(*pair))
      questions += changed + std::ssize(pairing.after.rules);
  }
  return questions * pairing.after.atom_count();
}

}  // namespace

std::vector<comparison::Difference> CompareCatalogues(const comparison::Pairing& pairing) {
  if (SizeOfComparison(pairing) > caps::kComparisonSize) {
    throw PastCap{{{},
                   absl::StrCat("this change is too large to compare: the features, times those "
                                "that it may affect, are ",
                                MoreThan(caps::kComparisonSize)),
                   "compare revisions that are closer together"}};
  }
  const Catalogue& before = pairing.before;
  comparison::Surveys surveys{Survey(before), Survey(pairing.after)};
  comparison::Differences differences;
  CompareDefinitions(pairing, surveys, differences);

  std::map<Traits, std::vector<comparison::Difference>> answers;
  for (const Platform platform : SupportedPlatforms(before)) {
    const std::optional<comparison::PlatformPair> pair = pairing.PairOf(platform);
    if (!pair) continue;
    const auto [answer, is_new] = answers.try_emplace(TraitsOfPair(pairing, *pair));
    if (is_new) answer->second = CompareBehaviour(pairing, surveys, *pair);
    for (const comparison::Difference& difference : answer->second) {
      differences.AddOn(before.platforms.NameOf(platform), difference);
    }
  }
  CompareProfiles(pairing, differences);
  CompareSettings(pairing, differences);
  CompareExports(pairing, differences);
  return differences.Finish(before.platforms, NamesOf(before, SupportedPlatforms(before)));
}

}  // namespace tfconfig
