#include "engine/comparison/comparison.h"

#include <algorithm>

#include "engine/comparison/findings.h"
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

}  // namespace

std::vector<api::Difference> CompareCatalogues(const comparison::Pairing& pairing) {
  const Catalogue& before = pairing.before;
  comparison::Surveys surveys{Survey(before), Survey(pairing.after)};
  comparison::Findings findings;
  CompareDefinitions(pairing, surveys, findings);

  // Platforms that no condition tells apart share an answer.
  std::map<std::vector<bool>, std::vector<comparison::Finding>> answers;
  for (const Platform platform : SupportedPlatforms(before)) {
    const std::optional<comparison::PlatformPair> pair = pairing.PairOf(platform);
    if (!pair) continue;
    std::vector<bool> values;
    AddPlatformValues(before, pair->before, values);
    AddPlatformValues(pairing.after, pair->after, values);
    const auto [answer, is_new] = answers.try_emplace(values);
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
