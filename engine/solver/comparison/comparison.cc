#include "engine/solver/comparison/comparison.h"

#include <algorithm>
#include <set>

#include "engine/base/limit.h"
#include "engine/solver/comparison/findings.h"
#include "engine/solver/platform_list.h"

namespace tfconfig {
namespace {

// Adds the value of each platform name in the catalogue's conditions.
void AddPlatformValues(const Catalogue& catalogue, Platform platform, std::vector<bool>& values) {
  const auto add = [&](const auto& clause) {
    clause.condition.ForEachName([&](const Condition& name) {
      if (name.IsPlatformName()) values.push_back(Holds(catalogue, name, {platform}));
    });
  };
  std::ranges::for_each(catalogue.rules, add);
  for (const Feature& feature : catalogue.features) {
    add(feature.default_on);
    std::ranges::for_each(feature.platforms, add);
    std::ranges::for_each(feature.requirements, add);
  }
}

// Platforms with the same values share an answer.
std::vector<bool> PlatformValues(const comparison::Pairing& pairing,
                                 comparison::PlatformPair pair) {
  std::vector<bool> values;
  AddPlatformValues(pairing.before, pair.before, values);
  AddPlatformValues(pairing.after, pair.after, values);
  return values;
}

// The features, times the features and rules that the change may affect, for each group of
// platforms. Time grows with it.
int64_t SizeOfComparison(const comparison::Pairing& pairing) {
  int64_t questions = 0;
  std::set<std::vector<bool>> groups;
  for (const Platform platform : SupportedPlatforms(pairing.before)) {
    const std::optional<comparison::PlatformPair> pair = pairing.PairOf(platform);
    if (!pair || !groups.insert(PlatformValues(pairing, *pair)).second) continue;
    // New features count as changed, but nothing is asked about them.
    const int64_t changed = std::ranges::count(pairing.Unchanged(*pair), false) -
                            std::ranges::count(pairing.predecessor, std::optional<FeatureId>());
    if (changed > 0 || !pairing.HasSameRules(*pair))
      questions += changed + std::ssize(pairing.after.rules);
  }
  return questions * pairing.after.size();
}

}  // namespace

std::vector<api::Difference> CompareCatalogues(const comparison::Pairing& pairing) {
  constexpr int64_t kMaxSize = 25'000'000;
  if (SizeOfComparison(pairing) > kMaxSize) {
    throw PastLimit{{},
                    "this change is too large to compare: the features, times those that it may "
                    "affect, are more than 25 million",
                    "compare revisions that are closer together"};
  }
  const Catalogue& before = pairing.before;
  comparison::Surveys surveys{Survey(before), Survey(pairing.after)};
  comparison::Findings findings;
  CompareDefinitions(pairing, surveys, findings);

  std::map<std::vector<bool>, std::vector<comparison::Finding>> answers;
  for (const Platform platform : SupportedPlatforms(before)) {
    const std::optional<comparison::PlatformPair> pair = pairing.PairOf(platform);
    if (!pair) continue;
    const auto [answer, is_new] = answers.try_emplace(PlatformValues(pairing, *pair));
    if (is_new) answer->second = CompareBehaviour(pairing, surveys, *pair);
    for (const comparison::Finding& finding : answer->second) {
      findings.AddOn(before.platforms.NameOf(platform), finding);
    }
  }
  CompareProfiles(pairing, findings);
  CompareSettings(pairing, findings);
  return findings.Finish(before.platforms, NamesOf(before, SupportedPlatforms(before)));
}

}  // namespace tfconfig
