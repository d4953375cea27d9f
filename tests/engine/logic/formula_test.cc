#include "engine/logic/formula.h"

#include <gmock/gmock.h>

#include "engine/logic/circuit.h"
#include "engine/logic/encoder.h"
#include "tests/support/catalogues.h"

namespace tfconfig {
namespace {

constexpr int kVariables = 3;
constexpr int kValues = 3;

std::vector<Assignment> AllAssignments() {
  std::vector<Assignment> all(1);
  for (VariableId variable = 0; variable < kVariables; ++variable) {
    for (const Assignment& shorter : std::exchange(all, {})) {
      for (int value = 0; value < kValues; ++value) all.emplace_back(shorter)[variable] = value;
    }
  }
  return all;
}

// A formula, and its truth under each assignment as worked out by counting.
struct Sample {
  Formula formula;
  std::vector<bool> truths;
};

Sample Draw(Random& random, Logic& logic, const std::vector<Assignment>& assignments, int depth) {
  using Kind = Formula::Kind;
  if (depth == 0) {
    const Binding test{random.Below(kVariables), random.Below(kValues)};
    return {logic.Is(test), Mapped(assignments, [&](const Assignment& values) {
              return values.at(test.variable) == test.value;
            })};
  }
  const Kind kind =
      std::vector{Kind::kNot,     Kind::kAnd,       Kind::kOr,
                  Kind::kImplies, Kind::kAtMostOne, Kind::kExactlyOne}[random.Below(6)];
  std::vector<Sample> parts(kind == Kind::kNot       ? 1
                            : kind == Kind::kImplies ? 2
                                                     : 1 + random.Below(5));
  for (Sample& part : parts) part = Draw(random, logic, assignments, random.Below(depth));
  Sample sample{logic.Make(kind, Mapped(parts, &Sample::formula))};
  for (size_t i = 0; i < assignments.size(); ++i) {
    const auto count = std::ranges::count_if(parts, [&](const Sample& p) { return p.truths[i]; });
    const std::map<Kind, bool> truths = {
        {Kind::kNot, count == 0},
        {Kind::kAnd, count == std::ssize(parts)},
        {Kind::kOr, count > 0},
        {Kind::kImplies, !parts.front().truths[i] || parts.back().truths[i]},
        {Kind::kAtMostOne, count <= 1},
        {Kind::kExactlyOne, count == 1}};
    sample.truths.push_back(truths.at(kind));
  }
  return sample;
}

TEST(Formula, MeansTheSameAsATreeAsACircuitAndAsClauses) {
  const std::vector<Assignment> assignments = AllAssignments();
  for (int seed = 0; seed < 300; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Logic logic;
    const Sample sample = Draw(random, logic, assignments, 3);
    Budget endless;
    const Circuit circuit(endless, sample.formula);
    Sat sat;
    Encoder encoder(sat, [](Binding) { return std::nullopt; });
    const Literal holds = encoder.LiteralOf(sample.formula);
    for (size_t i = 0; i < assignments.size(); ++i) {
      const Assignment& values = assignments[i];
      const bool truth = sample.truths[i];
      const auto passes = [&](Binding test) { return values.at(test.variable) == test.value; };
      ASSERT_EQ(sample.formula.Holds(passes), truth);
      ASSERT_EQ(circuit.Holds(values), truth);
      std::vector<Literal> given = {holds.Is(truth)};
      for (const auto& [variable, value] : values) {
        given.push_back(encoder.LiteralOf(Binding{variable, value}));
      }
      ASSERT_TRUE(sat.Solve(given));
      given[0] = !given[0];
      ASSERT_FALSE(sat.Solve(given));
    }
  }
}

TEST(Formula, EqualOnesAreOneObject) {
  Logic logic;
  const Formula a = logic.Is({0, 1});
  const Formula b = logic.Is({1, 1});
  EXPECT_EQ(logic.And({a, b}), logic.And({b, a, b, Logic::kTrue}));
  EXPECT_EQ(logic.Not(logic.Not(a)), a);
  EXPECT_EQ(logic.Or({a, Logic::kTrue}), Logic::kTrue);
  EXPECT_NE(logic.And({a, b}), logic.Or({a, b}));
  EXPECT_THAT(logic.AnyOf({b, a}).operands(), testing::ElementsAre(b, a));
}

TEST(Formula, ADeepOneNeedsNoDeepStack) {
  Logic logic;
  Formula chain = logic.Is({0, 1});
  for (int i = 0; i < 100'000; ++i) chain = logic.Not(logic.Or({chain, logic.Is({1, 1})}));
  Budget endless;
  const Circuit circuit(endless, chain);
  EXPECT_TRUE(circuit.Holds(Assignment{{0, 1}}));
  EXPECT_FALSE(circuit.Holds(Assignment{}));
}

}  // namespace
}  // namespace tfconfig
