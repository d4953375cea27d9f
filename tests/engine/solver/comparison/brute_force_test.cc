// `diff` against every setting of the switches, on small seeded catalogues and changes to them.
#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "service/commands/diff/messages.h"
#include "tests/support/catalogues.h"
#include "tests/support/configurations.h"

namespace tfconfig {
namespace {

using api::Difference;
using Facts = std::set<std::string>;

// A random catalogue in pieces that can be exchanged.
struct Draft {
  Draft(Random& random, int count) {
    const std::pair<std::string, std::string> halves =
        absl::StrSplit(RandomCatalogue(random, count), "rules:\n");
    features = absl::StrSplit(halves.first, "\n  f");
    features.erase(features.begin());
    rules = halves.second;
  }

  std::string& Feature(int index) {
    return *std::ranges::find(features, '0' + index,
                              [](const std::string& text) { return text[0]; });
  }

  std::string Yaml() const {
    return absl::StrCat("supported: [linux_x86_64, linux_arm64, windows_arm64]\nfeatures:\n  f",
                        absl::StrJoin(features, "\n  f"), "\nrules:\n", rules);
  }

  std::vector<std::string> features;  // Each from the digit of its name on.
  std::string rules;
};

std::pair<std::string, std::string> RandomChange(Random& random) {
  const int count = 2 + random.Below(3);
  const Draft before(random, count);
  Draft after = before;
  Draft donor(random, count + 1);
  if (random.Percent(30)) after.features.push_back(donor.Feature(count));
  for (int edits = random.Below(3); edits > 0; --edits) {
    const int index = random.Below(count);
    after.Feature(index) = donor.Feature(index);
  }
  if (random.Percent(25))
    after.rules = Draft(random, static_cast<int>(after.features.size())).rules;
  if (random.Percent(30)) std::swap(after.features[0], after.features[random.Below(count)]);
  std::string changed = after.Yaml();
  if (random.Percent(20)) {
    changed = absl::StrReplaceAll(changed, {{"  f1:", "  g1:\n    formerly: f1"}, {"f1", "g1"}});
  }
  if (random.Percent(50)) return {changed, before.Yaml()};
  return {before.Yaml(), changed};
}

class Change {
 public:
  explicit Change(const std::pair<std::string, std::string>& yaml)
      : before_(CatalogueOf(yaml.first)), after_(CatalogueOf(yaml.second)) {}

  Facts ByBruteForce() const {
    Facts facts;
    for (const Platform platform : SupportedPlatforms(before_)) {
      const std::string place = before_.platforms.NameOf(platform);
      for (const Configuration& old : ValidBefore(platform)) {
        const Configuration now = Carried(old);
        if (!now.errors.empty()) facts.insert(place + " breaks");
        for (FeatureId id = 0; id < after_.size() && now.errors.empty(); ++id) {
          if (!Old(id) || old.enabled[*Old(id)] == now.enabled[id]) continue;
          facts.insert(Fact(place, after_.features[id].name, now.enabled[id] ? "on" : "off"));
        }
      }
      const std::vector<bool> had = Available(before_, platform);
      const std::vector<bool> has = Available(after_, platform);
      for (FeatureId id = 0; id < after_.size(); ++id) {
        if (!Old(id) || had[*Old(id)] == has[id]) continue;
        facts.insert(Fact(place, after_.features[id].name, has[id] ? "available" : "unavailable"));
      }
    }
    return facts;
  }

  // Also checks the switches that each difference shows.
  Facts AsReported(std::map<Difference::Kind, int>& counts) const {
    Facts facts;
    for (const Difference& difference : AsMessages(CompareCatalogues({before_, after_}))) {
      ++counts[difference.kind()];
      for (const std::string& place : difference.platforms()) {
        const bool breaks =
            difference.kind() == Difference::request && difference.before() == "valid";
        if (breaks) facts.insert(place + " breaks");
        if (difference.kind() == Difference::default_ ||
            difference.kind() == Difference::availability) {
          facts.insert(Fact(place, difference.name(), difference.after()));
        }
        if (!breaks && difference.kind() != Difference::default_) continue;
        EXPECT_EQ(difference.breaking(), breaks);
        EXPECT_TRUE(Shows(difference, PlatformOf(before_, place))) << difference.text();
      }
    }
    return facts;
  }

 private:
  static std::string Fact(string_view place, string_view name, string_view value) {
    return absl::StrCat(place, " ", name, " ", value);
  }

  static std::vector<bool> Available(const Catalogue& catalogue, Platform platform) {
    std::vector<bool> available(catalogue.size());
    for (const Configuration& one : AllConfigurations(catalogue, platform)) {
      for (FeatureId id = 0; id < catalogue.size() && one.errors.empty(); ++id) {
        if (one.enabled[id]) available[id] = true;
      }
    }
    return available;
  }

  // A renamed feature keeps its digit.
  std::optional<FeatureId> Old(FeatureId id) const {
    const std::string digit = after_.features[id].name.substr(1);
    return before_.Find("f" + digit) ? before_.Find("f" + digit) : before_.Find("g" + digit);
  }

  Configuration Carried(const Configuration& old) const {
    std::vector<Switch> switches(after_.size(), Switch::kAuto);
    for (FeatureId id = 0; id < after_.size(); ++id) {
      if (Old(id)) switches[id] = old.switches[*Old(id)];
    }
    return Evaluate(after_, old.platform, switches);
  }

  // Without those that switch a removed feature on.
  std::vector<Configuration> ValidBefore(Platform platform) const {
    std::vector<Configuration> all = AllConfigurations(before_, platform);
    std::erase_if(all, [&](const Configuration& old) {
      return !old.errors.empty() || std::ranges::count(old.switches, Switch::kOn) !=
                                        std::ranges::count(Carried(old).switches, Switch::kOn);
    });
    return all;
  }

  bool Shows(const Difference& difference, Platform platform) const {
    std::vector<Switch> shown(after_.size(), Switch::kAuto);
    for (const std::string& name : difference.enable()) shown[*after_.Find(name)] = Switch::kOn;
    for (const std::string& name : difference.disable()) shown[*after_.Find(name)] = Switch::kOff;
    return std::ranges::any_of(ValidBefore(platform), [&](const Configuration& old) {
      const Configuration now = Carried(old);
      if (now.switches != shown) return false;
      if (difference.kind() == Difference::request) return !now.errors.empty();
      const FeatureId id = *after_.Find(difference.name());
      return now.errors.empty() && now.enabled[id] == (difference.after() == "on") &&
             now.enabled[id] != old.enabled[*Old(id)];
    });
  }

  Catalogue before_;
  Catalogue after_;
};

TEST(DiffByBruteForce, ReportsJustWhatChanges) {
  std::map<Difference::Kind, int> counts;
  int without_effect = 0;
  for (int seed = 0; seed < 1000 && !HasFailure(); ++seed) {
    Random random(seed);
    const auto yaml = RandomChange(random);
    SCOPED_TRACE(absl::StrCat("seed ", seed, "\n", yaml.first, "becomes\n", yaml.second));
    const Change change(yaml);
    const Facts facts = change.ByBruteForce();
    EXPECT_EQ(change.AsReported(counts), facts);
    without_effect += facts.empty() && yaml.first != yaml.second ? 1 : 0;
  }
  EXPECT_GT(without_effect, 50);
  for (const auto kind : {Difference::added, Difference::removed, Difference::renamed,
                          Difference::availability, Difference::default_, Difference::request}) {
    EXPECT_GT(counts[kind], 50) << Difference::Kind_Name(kind);
  }
}

}  // namespace
}  // namespace tfconfig
