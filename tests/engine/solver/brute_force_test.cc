// The solver against every setting of the switches, on small seeded catalogues.
#include <gtest/gtest.h>

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "engine/solver/explain.h"
#include "engine/solver/fixes.h"
#include "engine/solver/solve.h"
#include "engine/solver/switch_need.h"
#include "tests/support/catalogues.h"
#include "tests/support/configurations.h"

namespace tfconfig {
namespace {

bool IsAnswer(const Catalogue& catalogue, const Requests& requests,
              const Configuration& candidate) {
  if (!candidate.errors.empty()) return false;
  const std::vector<Switch> asked = RequestedSwitches(catalogue, requests);
  for (AtomId id = 0; id < catalogue.atom_count(); ++id) {
    const bool is_fixed = asked[id] != Switch::kAuto || catalogue.atom(id).manual;
    if (is_fixed && candidate.switches[id] != asked[id]) return false;
  }
  return true;
}

class Problem {
 public:
  Problem(int seed, Kinds kinds)
      : random_(seed),
        yaml_(RandomCatalogue(
            random_, kinds == Kinds::kAll ? 2 + random_.Below(3) : 3 + random_.Below(4), kinds)),
        catalogue_(CatalogueOf(yaml_)),
        platform_(PlatformOf(catalogue_, random_.Percent(70) ? "linux" : "windows_arm64")),
        all_(AllConfigurations(catalogue_, platform_)) {
    for (int count = random_.Below(4); count > 0; --count) {
      const AtomId id =
          random_.Below(kinds == Kinds::kAll && random_.Percent(50) ? catalogue_.atom_count()
                                                                    : catalogue_.size());
      if (catalogue_.atom(id).kind == Atom::Kind::kComparison) continue;
      requests_.push_back({id, random_.Percent(75) || catalogue_.atom(id).is_value(),
                           count > 1 ? Request::Origin::kSaved : Request::Origin::kCommandLine});
    }
  }

  const std::string& yaml() const { return yaml_; }

  // Returns what kind of problem it was.
  std::string Check() {
    CheckAvailability();
    const std::optional<Configuration> solution = Solve(catalogue_, platform_, requests_);
    EXPECT_EQ(solution.has_value(), HasAnswer(all_, requests_));
    EXPECT_EQ(solution.has_value(), CanHold(catalogue_, platform_, requests_));
    if (solution) return CheckSolution(*solution);
    const std::vector<Demand> reasons = ExplainRefusal(catalogue_, platform_, requests_);
    CheckReasons(reasons);
    return CheckFixes(reasons) ? "refused with a fix" : "refused without a fix";
  }

 private:
  bool HasAnswer(const std::vector<Configuration>& all, const Requests& requests) const {
    return std::ranges::any_of(all, [&](auto& c) { return IsAnswer(catalogue_, requests, c); });
  }

  void CheckAvailability() {
    Survey survey(catalogue_);
    for (AtomId id = 0; id < catalogue_.atom_count(); ++id) {
      EXPECT_EQ(survey.IsAvailable(id, platform_), std::ranges::any_of(all_, [&](auto& c) {
                  return c.errors.empty() && c.enabled[id];
                }));
    }
  }

  std::string CheckSolution(const Configuration& solution) {
    EXPECT_TRUE(IsAnswer(catalogue_, requests_, solution));
    const std::vector<bool> met = SoftRequestsMet(solution);
    for (const Configuration& other : all_) {
      if (!IsAnswer(catalogue_, requests_, other)) continue;
      EXPECT_LE(SoftRequestsMet(other), met);
      const bool is_part =
          std::ranges::equal(other.switches, solution.switches,
                             [](auto a, auto b) { return a == b || a == Switch::kAuto; });
      EXPECT_FALSE(is_part && other.switches != solution.switches && SoftRequestsMet(other) == met);
    }
    CheckNeeds(solution);
    const Explainer explainer(catalogue_, requests_, solution);
    for (AtomId id = 0; id < catalogue_.atom_count(); ++id)
      EXPECT_NE(explainer.Chain(id).at(0).text, "");
    if (Contains(met, false)) return "ignores a request";
    if (solution.switches == RequestedSwitches(catalogue_, requests_)) return "needs no switch";
    for (AtomId id = 0; id < catalogue_.atom_count(); ++id) {
      if (catalogue_.IsChoice(id) &&
          solution.switches[id] != RequestedSwitches(catalogue_, requests_)[id])
        return "solved with a choice";
    }
    return AvoidsDeadEnd(solution) ? "solved past a dead end" : "solved";
  }

  std::vector<bool> SoftRequestsMet(const Configuration& candidate) const {
    const std::vector<Switch> asked = RequestedSwitches(catalogue_, requests_);
    std::vector<bool> met;
    for (const AtomId id : catalogue_.order) {
      if (catalogue_.atom(id).is_soft && asked[id] == Switch::kOn)
        met.push_back(candidate.enabled[id]);
    }
    return met;
  }

  void CheckNeeds(const Configuration& solution) const {
    SwitchNeeds needs(catalogue_, solution);
    for (AtomId id = 0; id < catalogue_.atom_count(); ++id) {
      std::vector<Switch> switches = solution.switches;
      switches[id] = Switch::kAuto;
      Configuration without = Evaluate(catalogue_, platform_, switches);
      std::erase_if(without.dropped,
                    [&](const Demand& limit) { return !solution.enabled[limit.atom]; });
      const std::optional<Demand> need = needs.NeedFor(id);
      if (need && !without.dropped.empty() && need == without.dropped[0]) continue;
      EXPECT_EQ(need, without.errors.empty() ? std::nullopt : std::optional(without.errors[0]));
      EXPECT_TRUE(need || without.dropped.empty());
    }
  }

  // Whether a feature that is switched on requires `a or ...`, where no answer has a.
  bool AvoidsDeadEnd(const Configuration& solution) const {
    for (FeatureId id = 0; id < catalogue_.size(); ++id) {
      for (const Clause& clause : catalogue_.features[id].requirements) {
        if (solution.switches[id] == Switch::kOn && clause.condition.kind() == Formula::Kind::kOr &&
            std::ranges::none_of(all_, [&](const Configuration& c) {
              return IsAnswer(catalogue_, requests_, c) &&
                     Holds(catalogue_, clause.condition.operands()[0], c);
            })) {
          return true;
        }
      }
    }
    return false;
  }

  bool Meets(const Configuration& candidate, const Demand& demand) const {
    const Switch value = candidate.switches[demand.atom];
    if (demand.kind == Demand::Kind::kManual) {
      const Selection* selection = catalogue_.SelectionOf(demand.atom);
      return selection != nullptr ? SwitchedValue(*selection, candidate) == nullptr
                                  : value == Switch::kAuto;
    }
    if (demand.kind == Demand::Kind::kRequest)
      return value == SwitchTo(requests_[demand.index].enable);
    return std::ranges::count(candidate.errors, demand) == 0;
  }

  bool CanAllBeMet(const std::vector<Demand>& demands) const {
    return std::ranges::any_of(all_, [&](const Configuration& candidate) {
      return std::ranges::all_of(demands, [&](const Demand& d) { return Meets(candidate, d); });
    });
  }

  void CheckReasons(const std::vector<Demand>& reasons) const {
    EXPECT_FALSE(CanAllBeMet(reasons));
    for (const Demand& dropped : reasons) {
      // The limit of a soft feature is told too, though it is never an error.
      const bool is_limit =
          dropped.kind == Demand::Kind::kPlatform || dropped.kind == Demand::Kind::kRequirement;
      if (is_limit && catalogue_.atom(dropped.atom).is_soft) continue;
      std::vector<Demand> rest = reasons;
      std::erase(rest, dropped);
      EXPECT_TRUE(CanAllBeMet(rest));
    }
  }

  bool CheckFixes(const std::vector<Demand>& reasons) const {
    const std::vector<Fix> fixes =
        FindFixes(catalogue_, platform_, requests_, reasons, [](const Fix&) { return true; });
    EXPECT_LE(fixes.size(), 3U);
    for (const Fix& fix : fixes) {
      EXPECT_TRUE(HasAnswer(fix.platform ? AllConfigurations(catalogue_, *fix.platform) : all_,
                            WithFix(requests_, fix)));
    }
    EXPECT_TRUE(!fixes.empty() || !HasAnswer(all_, {})) << "withdrawing requests would do";
    return !fixes.empty();
  }

  Random random_;
  std::string yaml_;
  Catalogue catalogue_;
  Platform platform_;
  std::vector<Configuration> all_;
  Requests requests_;
};

class BruteForce : public ::testing::TestWithParam<int> {};

std::map<std::string, int> CheckShard(int shard, int count, Kinds kinds) {
  std::map<std::string, int> outcomes;
  for (int i = 0; i < count && !::testing::Test::HasFailure(); ++i) {
    const int seed = shard * count + i;
    Problem problem(seed, kinds);
    SCOPED_TRACE(absl::StrCat("seed ", seed, "\n", problem.yaml()));
    ++outcomes[problem.Check()];
  }
  for (const auto& [outcome, times] : outcomes) std::cout << outcome << ": " << times << "\n";
  return outcomes;
}

TEST_P(BruteForce, AgreesWithTheSolver) {
  std::map<std::string, int> outcomes = CheckShard(GetParam(), 2500, Kinds::kFeatures);
  EXPECT_GT(outcomes["solved"], 200);
  EXPECT_GT(outcomes["solved past a dead end"], 10);
  EXPECT_GT(outcomes["refused with a fix"], 200);
}

TEST_P(BruteForce, AgreesOnSettingsProbesAndSoftFeatures) {
  std::map<std::string, int> outcomes = CheckShard(GetParam(), 500, Kinds::kAll);
  EXPECT_GT(outcomes["solved with a choice"], 15);
  EXPECT_GT(outcomes["ignores a request"], 5);
  EXPECT_GT(outcomes["refused with a fix"], 40);
}

INSTANTIATE_TEST_SUITE_P(Shards, BruteForce, ::testing::Range(0, 4));

}  // namespace
}  // namespace tfconfig
