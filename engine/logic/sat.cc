#include "engine/logic/sat.h"

#include <algorithm>
#include <cadical.hpp>
#include <cstdlib>

#include "absl/strings/str_cat.h"
#include "engine/base/budget.h"
#include "engine/base/lists.h"

namespace tfconfig {
namespace {

constexpr int kSatisfiable = 10;
constexpr Literal kTrue = Literal::Constant(true);

std::vector<Literal> Negated(Literals literals) { return Mapped(literals, Sat::Not); }

}  // namespace

Sat::Sat(std::function<void(Literals)> observer)
    : solver_(std::make_unique<CaDiCaL::Solver>()), observer_(std::move(observer)) {
  solver_->set("quiet", 1);    // Or it can print to stdout.
  solver_->set("lucky", 0);    // Or it ignores preferred values.
  solver_->set("profile", 0);  // Or it reads the clock in every call.
  solver_->add(NewVariable().code_);
  solver_->add(0);
}

Sat::~Sat() = default;

Literal Sat::NewVariable() {
  // This makes it known even if no clause names it, and keeps it for later assumptions.
  solver_->freeze(++variable_count_);
  return Literal(variable_count_);
}

void Sat::Add(Literals clause) {
  if (std::ranges::find(clause, kTrue) != clause.end()) return;
  if (observer_) observer_(clause);
  for (const Literal literal : clause) solver_->add(literal.code_);
  solver_->add(0);
}

Literal Sat::And(Literals operands) {
  if (std::ranges::find(operands, !kTrue) != operands.end()) return !kTrue;
  std::vector<Literal> clause = Negated(operands);
  std::erase(clause, !kTrue);
  if (clause.empty()) return kTrue;
  if (clause.size() == 1) return !clause[0];
  const Literal gate = NewVariable();
  Prefer(!gate);  // Guessed true, it would overrule what is preferred for all its operands.
  for (const Literal negated : clause) Add({!gate, !negated});
  clause.push_back(gate);
  Add(clause);
  return gate;
}

Literal Sat::Or(Literals operands) { return !And(Negated(operands)); }

bool Sat::Solve(Literals assumptions) {
  if (const std::optional<bool> answer = SolveWithin(caps::kDeadEnds, assumptions)) return *answer;
  throw PastCap{{{},
                 absl::StrCat("the solver gave up after ", InFigures(caps::kDeadEnds),
                              " dead ends in one question"),
                 "the conditions form a puzzle: look for many at_most_one or exactly_one rules, "
                 "or conflicts, over the same features"}};
}

std::optional<bool> Sat::SolveWithin(int conflicts, Literals assumptions) {
  for (const Literal literal : assumptions) solver_->assume(literal.code_);
  solver_->limit("conflicts", conflicts);
  const int answer = solver_->solve();
  return answer == 0 ? std::nullopt : std::optional(answer == kSatisfiable);
}

bool Sat::IsTrue(Literal literal) {
  // Releases disagree on what val() returns for a negative literal.
  return (solver_->val(std::abs(literal.code_)) > 0) == (literal.code_ > 0);
}

std::optional<bool> Sat::Forced(Literal literal) {
  const int value = solver_->fixed(literal.code_);
  return value == 0 ? std::nullopt : std::optional(value > 0);
}

void Sat::Prefer(Literal literal) { solver_->phase(literal.code_); }

std::optional<size_t> Sat::ShortestFailingPrefix(Literals literals) {
  if (Solve(literals)) return std::nullopt;
  size_t length = literals.size();
  while (true) {
    while (length > 0 && !solver_->failed(literals[length - 1].code_)) --length;
    if (length == 0 || Solve(literals.first(length - 1))) return length;
    --length;
  }
}

std::vector<size_t> Sat::UnmetWishes(Literals wishes, Literals given) {
  std::vector<size_t> unmet;
  std::vector<size_t> open;
  std::vector<Literal> assumptions(given.begin(), given.end());
  for (size_t i = 0; i < wishes.size(); ++i) {
    if (const std::optional<bool> forced = Forced(wishes[i]); !forced.has_value()) {
      open.push_back(i);
      assumptions.push_back(wishes[i]);
    } else if (!*forced) {
      unmet.push_back(i);
    }
  }
  while (const std::optional<size_t> length = ShortestFailingPrefix(assumptions)) {
    const auto last = static_cast<std::ptrdiff_t>(*length) - 1;
    unmet.push_back(open.at(last - std::ssize(given)));
    open.erase(open.begin() + last - std::ssize(given));
    assumptions.erase(assumptions.begin() + last);
  }
  std::ranges::sort(unmet);
  return unmet;
}

std::vector<size_t> Sat::Grant(Literals wishes) {
  std::vector<size_t> unmet = UnmetWishes(wishes);
  for (size_t i = 0; i < wishes.size(); ++i) {
    if (!std::ranges::binary_search(unmet, i)) Add({wishes[i]});
  }
  return unmet;
}

std::vector<size_t> Sat::MinimalCore(Literals literals) {
  std::vector<size_t> core;
  // The last literal of the shortest failing prefix is needed. Keep it, and look before it.
  while (const size_t length = ShortestFailingPrefix(literals).value_or(0)) {
    core.push_back(length - 1);
    Add({literals[length - 1]});
    literals = literals.first(length - 1);
  }
  std::ranges::reverse(core);
  return core;
}

}  // namespace tfconfig
