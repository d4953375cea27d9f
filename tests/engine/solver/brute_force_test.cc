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

constexpr int kCataloguesPerShard = 2500;

bool IsAnswer(const Catalogue& catalogue, const Requests& requests,
              const Configuration& candidate) {
  if (!candidate.errors.empty()) return false;
  const std::vector<Switch> asked = RequestedSwitches(catalogue, requests);
  for (FeatureId id = 0; id < catalogue.size(); ++id) {
    const bool is_fixed = asked[id] != Switch::kAuto || catalogue.features[id].manual;
    if (is_fixed && candidate.switches[id] != asked[id]) return false;
  }
  return true;
}

class Problem {
 public:
  explicit Problem(int seed)
      : random_(seed),
        yaml_(RandomCatalogue(random_, 3 + random_.Below(4))),
        catalogue_(CatalogueOf(yaml_)),
        platform_(PlatformOf(catalogue_, random_.Percent(70) ? "linux" : "windows_arm64")),
        all_(AllConfigurations(catalogue_, platform_)) {
    for (int count = random_.Below(4); count > 0; --count) {
      requests_.push_back({random_.Below(catalogue_.size()), random_.Percent(75),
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
    for (FeatureId id = 0; id < catalogue_.size(); ++id) {
      EXPECT_EQ(survey.IsAvailable(id, platform_), std::ranges::any_of(all_, [&](auto& c) {
                  return c.errors.empty() && c.enabled[id];
                }));
    }
  }

  std::string CheckSolution(const Configuration& solution) {
    EXPECT_TRUE(IsAnswer(catalogue_, requests_, solution));
    for (const Configuration& other : all_) {
      const bool is_part =
          std::ranges::equal(other.switches, solution.switches,
                             [](auto a, auto b) { return a == b || a == Switch::kAuto; });
      EXPECT_FALSE(is_part && other.switches != solution.switches &&
                   IsAnswer(catalogue_, requests_, other));
    }
    CheckNeeds(solution);
    const Explainer explainer(catalogue_, requests_, solution);
    for (FeatureId id = 0; id < catalogue_.size(); ++id)
      EXPECT_NE(explainer.Chain(id).at(0).text, "");
    if (solution.switches == RequestedSwitches(catalogue_, requests_)) return "needs no switch";
    return AvoidsDeadEnd(solution) ? "solved past a dead end" : "solved";
  }

  void CheckNeeds(const Configuration& solution) const {
    SwitchNeeds needs(catalogue_, solution);
    for (FeatureId id = 0; id < catalogue_.size(); ++id) {
      std::vector<Switch> switches = solution.switches;
      switches[id] = Switch::kAuto;
      const std::vector<Demand> errors = Evaluate(catalogue_, platform_, switches).errors;
      EXPECT_EQ(needs.NeedFor(id), errors.empty() ? std::nullopt : std::optional(errors[0]));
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
    const Switch value = candidate.switches[demand.feature];
    if (demand.kind == Demand::Kind::kManual) return value == Switch::kAuto;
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

TEST_P(BruteForce, AgreesWithTheSolver) {
  std::map<std::string, int> kinds;
  for (int i = 0; i < kCataloguesPerShard && !HasFailure(); ++i) {
    const int seed = GetParam() * kCataloguesPerShard + i;
    Problem problem(seed);
    SCOPED_TRACE(absl::StrCat("seed ", seed, "\n", problem.yaml()));
    ++kinds[problem.Check()];
  }
  for (const auto& [kind, count] : kinds) std::cout << kind << ": " << count << "\n";
  EXPECT_GT(kinds["solved"], 200);
  EXPECT_GT(kinds["solved past a dead end"], 10);
  EXPECT_GT(kinds["refused with a fix"], 200);
}

INSTANTIATE_TEST_SUITE_P(Shards, BruteForce, ::testing::Range(0, 4));

}  // namespace
}  // namespace tfconfig
