// `diff` against every setting of the switches, on small seeded catalogues and changes to them.
#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "engine/solver/feature_table.h"
#include "service/commands/diff/messages.h"
#include "tests/support/catalogues.h"
#include "tests/support/configurations.h"

namespace tfconfig {
namespace {

using api::Difference;
using Facts = std::set<std::string>;

// A random catalogue in pieces that can be exchanged.
struct Draft {
  Draft(Random& random, int count, Kinds kinds) {
    const std::pair<std::string, std::string> halves =
        absl::StrSplit(RandomCatalogue(random, count, kinds), "rules:\n");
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
  std::string rules;                  // And what follows them.
};

std::pair<std::string, std::string> RandomChange(Random& random, Kinds kinds) {
  const int count = 2 + random.Below(kinds == Kinds::kAll ? 2 : 3);
  const Draft before(random, count, kinds);
  Draft after = before;
  Draft donor(random, count + 1, kinds);
  if (random.Percent(30) && (count == 2 || kinds != Kinds::kAll))
    after.features.push_back(donor.Feature(count));
  for (int edits = random.Below(3); edits > 0; --edits) {
    const int index = random.Below(count);
    after.Feature(index) = donor.Feature(index);
  }
  if (random.Percent(kinds == Kinds::kAll ? 50 : 25))
    after.rules = Draft(random, static_cast<int>(after.features.size()), kinds).rules;
  if (random.Percent(30)) std::swap(after.features[0], after.features[random.Below(count)]);
  std::string changed = after.Yaml();
  if (random.Percent(20)) {
    changed = absl::StrReplaceAll(changed, {{"  f1:", "  g1:\n    formerly: f1"}, {"f1", "g1"}});
  }
  if (random.Percent(50)) return {changed, before.Yaml()};
  return {before.Yaml(), changed};
}

// What a build is given and finds, by name. A feature goes by its digit, which it keeps when it is
// renamed, and the compiler by "cc".
using Inputs = std::map<std::string, std::string>;

std::vector<Inputs> AllInputs(const Catalogue& catalogue) {
  std::vector<Inputs> all = {{}};
  const auto vary = [&](const std::string& name, const std::vector<std::string>& words) {
    for (const Inputs& start : std::exchange(all, {})) {
      for (const std::string& word : words) {
        all.push_back(start);
        if (!word.empty()) all.back()[name] = word;
      }
    }
  };
  for (const Feature& feature : catalogue.features) vary(feature.name.substr(1), {"", "on", "off"});
  if (catalogue.settings.size() == 0) return all;
  vary("n", {"", "1", "2", "3", "4"});
  vary("c", {"", "a", "b", catalogue.settings.all[1].choices[2]});
  vary("p", {"on", "off"});
  vary("cc", {"gcc", "clang", "other_compiler"});
  return all;
}

std::optional<FeatureId> WithDigit(const Catalogue& catalogue, const std::string& digit) {
  return catalogue.Find("f" + digit) ? catalogue.Find("f" + digit) : catalogue.Find("g" + digit);
}

// Empty if the inputs ask for a feature or a choice that the catalogue lacks.
std::optional<std::vector<Switch>> SwitchesOf(const Catalogue& catalogue, const Inputs& inputs) {
  Requests requests;
  for (const auto& [name, word] : inputs) {
    std::optional<Request> request;
    if (name == "p" || name == "cc") {
      request = RequestToAssume(catalogue, name == "p" ? name : word, word != "off");
    } else if (const std::optional<SettingId> setting = catalogue.settings.Find(name)) {
      request = RequestForValue(catalogue, *setting, word);
      if (!request) return std::nullopt;
    } else if (const std::optional<FeatureId> id = WithDigit(catalogue, name)) {
      request = {*id, word == "on"};
    } else if (word == "on") {
      return std::nullopt;
    }
    if (request) requests.push_back(*request);
  }
  return RequestedSwitches(catalogue, requests);
}

class Change {
 public:
  explicit Change(const std::pair<std::string, std::string>& yaml)
      : before_(CatalogueOf(yaml.first)),
        after_(CatalogueOf(yaml.second)),
        inputs_(AllInputs(before_)) {
    const std::vector<AtomId> rows = TableRows(after_);
    const auto old_rows = Mapped(rows, [&](AtomId id) { return Old(id); });
    const std::vector<Platform> platforms = SupportedPlatforms(before_);
    for (const Inputs& inputs : inputs_) {
      const std::vector<Switch> had = SwitchesOf(before_, inputs).value();
      const std::optional<std::vector<Switch>> has = SwitchesOf(after_, inputs);
      for (const Platform platform : platforms) {
        const Configuration old = Evaluate(before_, platform, had);
        if (!old.errors.empty() || !has) continue;
        const Configuration now = Evaluate(after_, platform, *has);
        const std::string place = before_.platforms.NameOf(platform);
        if (!now.errors.empty()) witnesses_[place + " breaks"].push_back(&inputs);
        for (size_t i = 0; i < rows.size() && now.errors.empty(); ++i) {
          const AtomId id = rows[i];
          const bool counts = id < after_.size() ? old_rows[i].has_value() : now.enabled[id];
          if (counts && (old_rows[i] && old.enabled[*old_rows[i]]) != now.enabled[id])
            witnesses_[Fact(place, after_.SubjectOf(id), WordFor(id, now.enabled[id]))].push_back(
                &inputs);
        }
      }
    }
  }

  Facts ByBruteForce() const {
    Facts facts;
    for (const auto& entry : witnesses_) facts.insert(entry.first);
    for (const Platform platform : SupportedPlatforms(before_)) {
      const std::vector<bool> had = Available(before_, platform);
      const std::vector<bool> has = Available(after_, platform);
      for (const AtomId id : TableRows(after_)) {
        if (!Old(id) || had[*Old(id)] == has[id]) continue;
        facts.insert(Fact(before_.platforms.NameOf(platform), after_.atom(id).name,
                          has[id] ? "available" : "unavailable"));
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
        const std::string fact =
            breaks ? place + " breaks" : Fact(place, difference.name(), difference.after());
        if (difference.kind() == Difference::availability) facts.insert(fact);
        if (!breaks && difference.kind() != Difference::default_) continue;
        facts.insert(fact);
        EXPECT_EQ(difference.breaking(), breaks);
        EXPECT_TRUE(
            witnesses_.contains(fact) &&
            std::ranges::any_of(witnesses_.at(fact),
                                [&](const Inputs* one) { return Shows(difference, place, *one); }))
            << difference.text();
      }
    }
    return facts;
  }

 private:
  static std::string Fact(string_view place, string_view name, string_view value) {
    return absl::StrCat(place, " ", name, " ", value);
  }

  static std::vector<bool> Available(const Catalogue& catalogue, Platform platform) {
    std::vector<bool> available(catalogue.atom_count());
    for (const Configuration& one : AllConfigurations(catalogue, platform)) {
      for (AtomId id = 0; id < catalogue.atom_count() && one.errors.empty(); ++id) {
        if (one.enabled[id]) available[id] = true;
      }
    }
    return available;
  }

  std::string WordFor(AtomId id, bool is_on) const {
    if (id >= after_.size()) return after_.SelectionOf(id)->ValueOf(id).text;
    return is_on ? "on" : "off";
  }

  std::optional<AtomId> Old(AtomId id) const {
    if (id < after_.size()) return WithDigit(before_, after_.features[id].name.substr(1));
    const std::optional<Request> old =
        RequestForValue(before_, *before_.settings.Find("c"), WordFor(id, true));
    return old ? std::optional(old->atom) : std::nullopt;
  }

  // A feature that is gone may be off, and what is not assumed is as the new catalogue takes it.
  bool Shows(const Difference& difference, const std::string& place, Inputs inputs) const {
    Inputs shown;
    for (const std::string& name : difference.enable()) shown[name.substr(1)] = "on";
    for (const std::string& name : difference.disable()) shown[name.substr(1)] = "off";
    for (const std::string& word : difference.set()) shown[word.substr(0, 1)] = word.substr(2);
    if (inputs.contains("p")) {
      shown["p"] =
          after_.atom(after_.probe_ids.at("p")).default_on.condition.is_true() ? "on" : "off";
      shown["cc"] = absl::StartsWith(place, "linux") ? "gcc" : "other_compiler";
    }
    for (const std::string& word : difference.assume()) {
      if (word[0] == 'p') shown["p"] = word == "p" ? "on" : "off";
      if (word[0] != 'p') shown["cc"] = word == "other_compiler" ? inputs["cc"] : word;
    }
    std::erase_if(inputs, [&](const auto& one) {
      return absl::ascii_isdigit(one.first[0]) && !WithDigit(after_, one.first);
    });
    return inputs == shown;
  }

  Catalogue before_;
  Catalogue after_;
  std::vector<Inputs> inputs_;
  std::map<std::string, std::vector<const Inputs*>> witnesses_;  // By fact.
};

void CheckChanges(int count, Kinds kinds) {
  std::map<Difference::Kind, int> counts;
  int without_effect = 0;
  for (int seed = 0; seed < Seeds(count) && !::testing::Test::HasFailure(); ++seed) {
    Random random(seed);
    const auto yaml = RandomChange(random, kinds);
    SCOPED_TRACE(absl::StrCat("seed ", seed, "\n", yaml.first, "becomes\n", yaml.second));
    const Change change(yaml);
    const Facts facts = change.ByBruteForce();
    EXPECT_EQ(change.AsReported(counts), facts);
    without_effect += facts.empty() && yaml.first != yaml.second ? 1 : 0;
  }
  if (Seeds(count) < count) return;  // A few seeds need not draw each kind of change.
  EXPECT_GT(without_effect, count / 20);
  for (const auto kind : {Difference::added, Difference::removed, Difference::renamed,
                          Difference::availability, Difference::default_, Difference::request}) {
    EXPECT_GT(counts[kind], count / 20) << Difference::Kind_Name(kind);
  }
}

TEST(DiffByBruteForce, ReportsJustWhatChanges) { CheckChanges(1000, Kinds::kFeatures); }

TEST(DiffByBruteForce, DoesSoForSettingsProbesAndSoftFeatures) { CheckChanges(120, Kinds::kAll); }

}  // namespace
}  // namespace tfconfig
