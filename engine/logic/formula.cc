#include "engine/logic/formula.h"

#include <iterator>

#include "absl/hash/hash.h"
#include "absl/types/span.h"

namespace tfconfig {

size_t Logic::ByContent::operator()(const Node* node) const {
  return absl::HashOf(node->kind, node->test.variable, node->test.value,
                      absl::MakeSpan(node->operands, node->count));
}

bool Logic::ByContent::operator()(const Node* first, const Node* second) const {
  return first->kind == second->kind && first->test == second->test &&
         std::ranges::equal(Formula(first).operands(), Formula(second).operands());
}

Formula Logic::Intern(Kind kind, std::span<const Formula> operands, Binding test) {
  Node node{kind, static_cast<uint32_t>(operands.size()), operands.data(), test};
  if (kind > Kind::kOr || std::ranges::any_of(operands, [](Formula f) { return f.plain() != f; }))
    node.plain = Plain(kind, operands).node_;
  return Formula(*nodes_.lazy_emplace(&node, [&](const auto& insert) {
    node.operands = arena_->Copy(operands).data();
    node.age = nodes_.size();
    insert(arena_->New(node));
  }));
}

Formula Logic::Plain(Kind kind, std::span<const Formula> operands) {
  std::vector<Formula> plain = Mapped(operands, &Formula::plain);
  switch (kind) {
    case Kind::kImplies: return AnyOf({Not(plain[0]), plain[1]});
    case Kind::kAtMostOne: return Not(AtLeastTwo(plain));
    case Kind::kExactlyOne: return AllOf({AnyOf(plain), Not(AtLeastTwo(plain))});
    default: return Make(kind, plain);
  }
}

Formula Logic::Not(Formula operand) {
  if (operand.is_true() || operand.is_false()) return Constant(operand.is_false());
  return operand.kind() == Kind::kNot ? operand.operands()[0] : Intern(Kind::kNot, {&operand, 1});
}

Formula Logic::Join(Kind kind, std::vector<Formula> operands) {
  const Formula neutral = Constant(kind == Kind::kAnd);
  if (Contains(operands, Not(neutral))) return Not(neutral);
  std::erase(operands, neutral);
  if (operands.empty()) return neutral;
  return operands.size() == 1 ? operands[0] : Intern(kind, operands);
}

Formula Logic::Sorted(Kind kind, std::vector<Formula> operands) {
  std::ranges::sort(operands, {}, [](Formula operand) { return operand.node_->age; });
  operands.erase(std::unique(operands.begin(), operands.end()), operands.end());
  return Join(kind, std::move(operands));
}

Formula Logic::And(std::vector<Formula> operands) {
  return Sorted(Kind::kAnd, std::move(operands));
}

Formula Logic::Or(std::vector<Formula> operands) { return Sorted(Kind::kOr, std::move(operands)); }

Formula Logic::Make(Kind kind, std::span<const Formula> operands) {
  if (kind == Kind::kNot) return Not(operands[0]);
  if (kind != Kind::kAnd && kind != Kind::kOr) return Intern(kind, operands);
  std::vector<Formula> flat;
  flat.reserve(operands.size());
  for (const Formula& operand : operands)
    std::ranges::copy(operand.kind() == kind ? operand.operands() : std::span(&operand, 1),
                      std::back_inserter(flat));
  return Join(kind, std::move(flat));
}

// By halves, so that the result has n log n names, even as text, and not one for each pair.
Formula Logic::AtLeastTwo(std::span<const Formula> operands) {
  if (operands.size() < 2) return kFalse;
  const std::span<const Formula> left = operands.first(operands.size() / 2);
  const std::span<const Formula> right = operands.subspan(left.size());
  return AnyOf({AllOf({Make(Kind::kOr, left), Make(Kind::kOr, right)}), AtLeastTwo(left),
                AtLeastTwo(right)});
}

}  // namespace tfconfig
