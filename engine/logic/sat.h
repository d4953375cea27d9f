// Propositional satisfiability. This is the only door to CaDiCaL.
//
//   Sat sat;
//   const Literal a = sat.NewVariable(), b = sat.NewVariable();
//   sat.Add({!a, b});
//   sat.Solve({a, !b});  // false
//
// Whether a formula can be satisfied is a fact, but the model and the failed assumptions are the
// choice of one CaDiCaL release. Nothing that reaches a user may depend on those two.
#pragma once

#include <cstdlib>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "absl/types/span.h"

namespace CaDiCaL {
class Solver;
}

namespace tfconfig {

class Literal {
 public:
  static constexpr Literal Constant(bool value) { return Literal(value ? 1 : -1); }

  Literal operator!() const { return Literal(-code_); }
  Literal Is(bool value) const { return value ? *this : !*this; }
  bool operator==(const Literal&) const = default;

  // Variables count the calls of NewVariable, from 0. That of a constant is -1.
  static Literal Of(int variable) { return Literal(variable + 2); }
  int variable() const { return std::abs(code_) - 2; }
  bool is_negated() const { return code_ < 0; }

 private:
  friend class Sat;
  explicit constexpr Literal(int code) : code_(code) {}

  int code_;
};

using Literals = absl::Span<const Literal>;

class Sat {
 public:
  // `observer` is shown each clause that is added.
  explicit Sat(std::function<void(Literals)> observer = nullptr);
  ~Sat();

  Literal NewVariable();

  // From now on, one of these holds.
  void Add(Literals clause);

  // A literal that is equivalent to the conjunction or disjunction. Constants are folded.
  static Literal Not(Literal operand) { return !operand; }
  Literal And(Literals operands);
  Literal Or(Literals operands);

  // Whether the clauses and the assumptions can all hold. Assumptions last for this call.
  bool Solve(Literals assumptions = {});

  // The same, but empty if the solver meets that many conflicts first.
  std::optional<bool> SolveWithin(int conflicts, Literals assumptions = {});

  // In the model. Only right after Solve returned true.
  bool IsTrue(Literal literal);

  // The value, if the clauses are already known to force one. A shortcut: it may know nothing.
  std::optional<bool> Forced(Literal literal);

  // Steers the search towards models in which the literal holds.
  void Prefer(Literal literal);

  // The length of the shortest start of `literals` that cannot hold; empty if all of them can.
  std::optional<size_t> ShortestFailingPrefix(Literals literals);

  // Takes each of `wishes` in turn, if it can hold with `given` and those taken before.
  // Returns the indexes of the ones left out. `given` must be able to hold.
  std::vector<size_t> UnmetWishes(Literals wishes, Literals given = {});

  // The same, and adds those taken as clauses.
  std::vector<size_t> Grant(Literals wishes);

  // Indexes, ascending, of literals that cannot hold together, none of which can be dropped. Of
  // all such sets it is the one that needs the least of the end of the list. All of `literals`
  // together must be unable to hold. The set is added as clauses, which uses the solver up.
  std::vector<size_t> MinimalCore(Literals literals);

 private:
  std::unique_ptr<CaDiCaL::Solver> solver_;
  std::function<void(Literals)> observer_;
  int variable_count_ = 0;
};

}  // namespace tfconfig
