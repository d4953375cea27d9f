#include "engine/logic/diagram.h"

#include <gmock/gmock.h>

#include <bitset>

#include "tests/support/catalogues.h"

namespace tfconfig {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

// Bit i is the truth in world i. The low bits of i are the variables, and the others the platform.
constexpr int kVariables = 4;
constexpr int kPlatforms = 4;
constexpr size_t kWorlds = kPlatforms << kVariables;
using Truths = std::bitset<kWorlds>;

Truths Where(absl::FunctionRef<bool(size_t world)> holds) {
  Truths truths;
  for (size_t world = 0; world < kWorlds; ++world) truths[world] = holds(world);
  return truths;
}

// Variables 0 and 2 are options, and 1 and 3 are unknowns.
class DiagramAndTable : public testing::Test {
 protected:
  static constexpr size_t kUnknownBits = 0b1010;

  struct Sample {
    Fact fact;
    Truths truths;
  };

  Sample Draw(int depth) {
    if (depth == 0 && random_.Percent(25)) {
      const PlatformSet some = random_.Below(1 << kPlatforms);
      // Repeated, so that all of the four platforms are every platform.
      return {diagram_.On(some * 0x1111'1111'1111'1111),
              Where([&](size_t world) { return (some >> (world >> kVariables) & 1) != 0; })};
    }
    if (depth == 0) {
      const int index = random_.Below(kVariables);
      return {variables_[index], Where([&](size_t world) { return (world >> index & 1) != 0; })};
    }
    const Sample a = Draw(depth - 1);
    const Sample b = Draw(random_.Below(depth));
    const Sample c = Draw(0);
    return std::vector<Sample>{{!a.fact, ~a.truths},
                               {a.fact & b.fact, a.truths & b.truths},
                               {a.fact | b.fact, a.truths | b.truths},
                               {a.fact.Choose(b.fact, c.fact),
                                (a.truths & b.truths) | (~a.truths & c.truths)}}[random_.Below(4)];
  }

  Truths TruthsOf(Fact fact) {
    return Where([&](size_t world) {
      Fact rest = fact;
      for (int i = 0; i < kVariables; ++i) {
        rest = rest.With(variables_[i].variable(), (world >> i & 1) != 0);
      }
      return (rest.Possible() >> (world >> kVariables) & 1) != 0;
    });
  }

  Random random_{1};
  Diagram diagram_;
  std::vector<Fact> variables_ = {diagram_.NewOption("A"), diagram_.Unknown("x", "X"),
                                  diagram_.NewOption("B"), diagram_.Unknown("y", "Y")};
};

TEST_F(DiagramAndTable, AgreeOnEachFactAndOnWhichAreEqual) {
  std::map<uint64_t, Fact> seen;
  for (int i = 0; i < 2000; ++i) {
    const auto [fact, truths] = Draw(4);
    ASSERT_EQ(TruthsOf(fact), truths);
    ASSERT_EQ(fact, seen.try_emplace(truths.to_ullong(), fact).first->second);
    ASSERT_EQ(fact.is_true(), truths.all());
    ASSERT_EQ(fact.is_false(), truths.none());
    const Sample other = Draw(2);
    ASSERT_EQ(fact.Implies(other.fact), (truths & ~other.truths).none());
  }
  EXPECT_THAT(seen.size(), testing::AllOf(testing::Gt(200), testing::Lt(1800)));
}

TEST_F(DiagramAndTable, AgreeOnWhatHoldsWhateverTheUnknownsAre) {
  for (int i = 0; i < 500; ++i) {
    const Sample sample = Draw(4);
    const auto count = [&](size_t world) {
      return std::ranges::count_if(
          std::vector<size_t>{0b0000, 0b0010, 0b1000, 0b1010},
          [&](size_t bits) { return sample.truths[(world & ~kUnknownBits) | bits]; });
    };
    ASSERT_EQ(TruthsOf(sample.fact.Perhaps()), Where([&](size_t w) { return count(w) > 0; }));
    ASSERT_EQ(TruthsOf(sample.fact.Surely()), Where([&](size_t w) { return count(w) == 4; }));
    ASSERT_EQ(TruthsOf(sample.fact.Usually()),
              Where([&](size_t w) { return sample.truths[w & ~kUnknownBits]; }));
  }
}

TEST(Diagram, AFactDependsOnlyOnWhatCanChangeIt) {
  Diagram diagram;
  const Fact a = diagram.NewOption("A");
  const Fact b = diagram.NewOption("B");
  const Fact c = diagram.NewOption("C");
  EXPECT_THAT(((a & b) | (a & !b) | c).Variables(), ElementsAre(a.variable(), c.variable()));
  EXPECT_EQ((a & c).Substituted([&](int old) { return old == a.variable() ? !b : c; }), c & !b);
  EXPECT_EQ(diagram.Unknown("key", "first"), diagram.Unknown("key", "second"));
}

TEST(Diagram, BlurringKeepsWhatIsSureAndWhatIsPossible) {
  Diagram diagram;
  const Fact sure = diagram.NewOption("SURE");
  const Fact possible = diagram.NewOption("POSSIBLE");
  Fact found = possible;
  for (int i = 0; i < 40; ++i) found &= diagram.Unknown(absl::StrCat(i), "");
  const Fact blurred = diagram.Blurred(sure | found);
  EXPECT_EQ(blurred.Variables().size(), 3);
  EXPECT_EQ(blurred.Surely(), sure);
  EXPECT_EQ(blurred.Perhaps(), sure | possible);
}

TEST(Diagram, StopsAtItsCapWhereItWouldDoubleWithEachOption) {
  Diagram diagram;
  std::vector<Fact> options;
  options.reserve(80);
  for (int i = 0; i < 80; ++i) options.push_back(diagram.NewOption(absl::StrCat(i)));
  try {
    Fact any;
    for (int i = 0; i < 40; ++i) {
      any |= options[i] & options[40 + i];
      diagram.CheckRoom("it");
    }
    FAIL() << "2^40 nodes cannot have been made";
  } catch (const PastCap& stop) {
    EXPECT_THAT(stop.message, HasSubstr("million steps"));
  }
}

}  // namespace
}  // namespace tfconfig
