#include "engine/solver/matrix/space.h"

#include <algorithm>

#include "engine/solver/encoding.h"

namespace tfconfig::matrix {

Space::Space(const Catalogue& catalogue, const std::vector<Platform>& platforms)
    : catalogue_(catalogue), platform_count_(static_cast<int>(platforms.size())) {
  clauses_with_.resize(2 * static_cast<size_t>(choice_count()));
  // Any set of features that meets the demands has switches that give it.
  Encoding(catalogue, platforms, sat_).Require(CatalogueDemands(catalogue));
  values_ = ValueSet(static_cast<int>(clauses_with_.size()));
  FixForcedValues();
}

void Space::AddClause(Literals literals) {
  Values clause;
  for (const Literal literal : literals) {
    if (literal != Literal::Constant(false))
      clause.push_back(ValueOf(literal.variable(), !literal.is_negated()));
  }
  std::ranges::sort(clause);
  clause.erase(std::unique(clause.begin(), clause.end()), clause.end());
  for (const Value value : clause) {
    clauses_with_.resize(std::max<size_t>(clauses_with_.size(), 2 * VariableOf(value) + 2));
    clauses_with_[value].push_back(static_cast<int>(clauses_.size()));
  }
  clauses_.push_back(std::move(clause));
}

void Space::FixForcedValues() {
  for (const Values& clause : clauses_) {
    if (clause.size() == 1) Assume(clause[0]);
  }
  // A model only saves questions: each value in it is known to be possible.
  ValueSet possible(2 * choice_count());
  for (Value value = 0; value < 2 * choice_count(); ++value) {
    if (possible.Has(value) || !IsOpen(value)) continue;
    if (!sat_.Solve(LiteralsOf({value}))) {
      Assume(Opposite(value));
      continue;
    }
    for (int i = 0; i < choice_count(); ++i) possible.Add(ValueOf(i, sat_.IsTrue(Literal::Of(i))));
  }
  forced_count_ = trail_.size();
}

std::vector<Literal> Space::LiteralsOf(const Values& values) {
  std::vector<Literal> literals;
  literals.reserve(values.size());
  for (const Value value : values) literals.push_back(Literal::Of(VariableOf(value)).Is(value % 2));
  return literals;
}

void Space::Clear() {
  UndoTo(forced_count_);
  choices_.clear();
}

void Space::UndoTo(size_t trail_size) {
  for (; trail_.size() > trail_size; trail_.pop_back()) values_.Remove(trail_.back());
}

bool Space::Assume(Value value) {
  if (!IsOpen(value)) return values_.Has(value);
  const size_t start = trail_.size();
  values_.Add(value);
  trail_.push_back(value);
  if (Propagate(start)) return true;
  UndoTo(start);
  return false;
}

bool Space::Propagate(size_t start) {
  for (size_t next = start; next < trail_.size(); ++next) {
    for (const int index : clauses_with_[Opposite(trail_[next])]) {
      budget_.Spend(1);
      int left = 0;
      Value last = 0;
      for (const Value value : clauses_[index]) {
        if (values_.Has(Opposite(value))) continue;
        last = value;
        if (++left == 2) break;
      }
      if (left == 0) return false;
      if (left == 2 || values_.Has(last)) continue;
      values_.Add(last);
      trail_.push_back(last);
    }
  }
  return true;
}

void Space::Choose(Value value) {
  if (!IsOpen(value)) return;
  const size_t trail_size = trail_.size();
  if (Assume(value)) return choices_.push_back({value, trail_size});
  if (Assume(Opposite(value))) return;
  Values chosen;
  for (const Choice& choice : choices_) chosen.push_back(choice.value);
  const size_t length = sat_.ShortestFailingPrefix(LiteralsOf(chosen)).value_or(0);
  const Choice culprit = choices_.at(length - 1);
  choices_.resize(length - 1);
  UndoTo(culprit.trail_size);
  Assume(Opposite(culprit.value));
}

bool Space::CanHold(Value a, Value b) {
  const bool may_hold = Assume(a) && Assume(b);
  Clear();
  constexpr int kStepsOfAQuestion = 500;
  if (may_hold) budget_.Spend(kStepsOfAQuestion + clauses_with_.size() / 2);
  return may_hold && sat_.Solve(LiteralsOf({a, b}));
}

bool Space::Mend(const Row& row, unsigned turn) {
  const auto holds = [&](Value value) {
    return values_.Has(value) || (row.Has(value) && !values_.Has(Opposite(value)));
  };
  for (size_t next = forced_count_; next < trail_.size(); ++next) {
    if (row.Has(trail_[next])) continue;
    for (const int index : clauses_with_[Opposite(trail_[next])]) {
      budget_.Spend(1);
      const Values& clause = clauses_[index];
      if (std::ranges::any_of(clause, holds)) continue;
      size_t tried = 0;
      while (tried < clause.size() && !Assume(clause[(turn + tried) % clause.size()])) ++tried;
      if (tried == clause.size()) return false;
    }
  }
  return true;
}

}  // namespace tfconfig::matrix
