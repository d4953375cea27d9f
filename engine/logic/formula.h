// The one kind of formula: a Boolean expression over variables that each have a few values. What
// the variables stand for is up to its maker, such as the switches of a catalogue or Bazel's flags.
//
//   Logic logic;
//   const Formula gpu = logic.Or({logic.Is({kCuda, 1}), logic.Is({kRocm, 1})});
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "engine/base/arena.h"
#include "engine/base/lists.h"

namespace tfconfig {

using VariableId = int;

// A variable, and the number of one of its values.
struct Binding {
  VariableId variable = 0;
  int value = 0;

  auto operator<=>(const Binding&) const = default;  // NOLINT(modernize-use-nullptr)
};

// It never changes, is as cheap to copy as a pointer, and lives as long as the Logic that made it.
class Formula {
 public:
  enum class Kind { kFalse, kTrue, kIs, kNot, kAnd, kOr, kImplies, kAtMostOne, kExactlyOne };

  constexpr Formula() : Formula(false) {}
  constexpr explicit Formula(bool truth) : node_(truth ? &kTrueNode : &kFalseNode) {}

  Kind kind() const { return node_->kind; }
  bool is_false() const { return kind() == Kind::kFalse; }
  bool is_true() const { return kind() == Kind::kTrue; }
  std::span<const Formula> operands() const { return {node_->operands, node_->count}; }
  Binding test() const { return node_->test; }  // For kIs.
  // The same, without the last three kinds. Those are kept to show a formula as it was written.
  Formula plain() const { return node_->plain != nullptr ? Formula(node_->plain) : *this; }

  // These two walk it as a tree, which suits what people write. For a formula that may be deep or
  // share its parts, see translation.h.
  template <typename Visitor>
  void ForEachTest(const Visitor& visit) const {
    if (kind() == Kind::kIs) visit(test());
    for (const Formula operand : operands()) operand.ForEachTest(visit);
  }
  template <typename Predicate>
  bool Holds(const Predicate& passes) const {
    const Formula self = plain();
    const auto holds = [&](Formula operand) { return operand.Holds(passes); };
    switch (self.kind()) {
      case Kind::kIs: return passes(self.test());
      case Kind::kAnd: return std::ranges::all_of(self.operands(), holds);
      case Kind::kOr: return std::ranges::any_of(self.operands(), holds);
      case Kind::kNot: return !holds(self.operands()[0]);
      default: return self.is_true();
    }
  }

  bool operator==(const Formula&) const = default;
  template <typename H>
  friend H AbslHashValue(H hash, Formula formula) {
    return H::combine(std::move(hash), formula.node_);
  }

 private:
  friend class Logic;

  struct Node {
    Kind kind;
    uint32_t count;
    const Formula* operands;
    Binding test;
    const Node* plain;
    size_t age;
  };
  static constexpr Node kFalseNode{Kind::kFalse};
  static constexpr Node kTrueNode{Kind::kTrue};

  explicit Formula(const Node* node) : node_(node) {}

  const Node* node_;
};

constexpr Formula Constant(bool truth) { return Formula(truth); }

// Makes formulas. Equal ones are one object, so what is learnt about one can be remembered by it.
// An operand may come from another Logic that outlives this one.
class Logic {
 public:
  using Kind = Formula::Kind;

  static constexpr Formula kFalse = Constant(false);
  static constexpr Formula kTrue = Constant(true);

  Formula Is(Binding test) { return Intern(Kind::kIs, {}, test); }
  // Constants and double negation are folded.
  Formula Not(Formula operand);
  // These drop repeats and sort the operands, so that more formulas are equal...
  Formula And(std::vector<Formula> operands);
  Formula Or(std::vector<Formula> operands);
  // ...and these keep their order, in which they are shown and preferred.
  Formula AllOf(const std::vector<Formula>& operands) { return Make(Kind::kAnd, operands); }
  Formula AnyOf(const std::vector<Formula>& operands) { return Make(Kind::kOr, operands); }
  Formula Make(Kind kind, std::span<const Formula> operands);
  Formula AtLeastTwo(std::span<const Formula> operands);
  void Reserve(size_t formulas) { nodes_.reserve(formulas); }

 private:
  using Node = Formula::Node;
  struct ByContent {
    size_t operator()(const Node* node) const;
    bool operator()(const Node* first, const Node* second) const;
  };

  Formula Sorted(Kind kind, std::vector<Formula> operands);
  Formula Join(Kind kind, std::vector<Formula> operands);
  Formula Intern(Kind kind, std::span<const Formula> operands, Binding test = {});
  Formula Plain(Kind kind, std::span<const Formula> operands);

  std::unique_ptr<Arena> arena_ = std::make_unique<Arena>();
  absl::flat_hash_set<const Node*, ByContent, ByContent> nodes_;
};

}  // namespace tfconfig
