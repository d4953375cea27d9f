#include "engine/solver/matrix/space.h"

#include <algorithm>

#include "engine/solver/encoding.h"

namespace tfconfig::matrix {

Space::Space(const Catalogue& catalogue, const std::vector<Platform>& platforms)
    : catalogue_(catalogue), platform_count_(static_cast<int>(platforms.size())) {
  clauses_with_.resize(2 * static_cast<size_t>(choice_count()));
  // Any set of features that meets the demands has switches that give it.
  Encoding(catalogue, platforms, sat_).Require(CatalogueDemands(catalogue));
  picks_ = PickSet(static_cast<int>(clauses_with_.size()));
  FixForcedValues();
}

bool Space::IsOfInterest(Pick pick) const {
  const int variable = VariableOf(pick);
  const bool is_true = pick == PickOf(variable, true);
  if (variable >= atom_count()) return is_true;
  const Selection* selection = catalogue_.SelectionOf(variable);
  return selection == nullptr ||
         (is_true && catalogue_.atom(variable).is_value() && selection->values.size() > 1);
}

void Space::AddClause(Literals literals) {
  Picks clause;
  for (const Literal literal : literals) {
    if (literal != Literal::Constant(false))
      clause.push_back(PickOf(literal.variable(), !literal.is_negated()));
  }
  std::ranges::sort(clause);
  clause.erase(std::unique(clause.begin(), clause.end()), clause.end());
  for (const Pick pick : clause) {
    clauses_with_.resize(std::max<size_t>(clauses_with_.size(), 2 * VariableOf(pick) + 2));
    clauses_with_[pick].push_back(static_cast<int>(clauses_.size()));
  }
  clauses_.push_back(std::move(clause));
}

void Space::FixForcedValues() {
  for (const Picks& clause : clauses_) {
    if (clause.size() == 1) Assume(clause[0]);
  }
  // A model only saves questions: each value in it is known to be possible.
  PickSet possible(2 * choice_count());
  for (Pick pick = 0; pick < 2 * choice_count(); ++pick) {
    if (possible.Has(pick) || !IsOpen(pick)) continue;
    if (!sat_.Solve(LiteralsOf({pick}))) {
      Assume(Opposite(pick));
      continue;
    }
    for (int i = 0; i < choice_count(); ++i) possible.Add(PickOf(i, sat_.IsTrue(Literal::Of(i))));
  }
  forced_count_ = trail_.size();
}

std::vector<Literal> Space::LiteralsOf(const Picks& picks) {
  return Mapped(picks, [&](const Pick pick) { return Literal::Of(VariableOf(pick)).Is(pick % 2); });
}

void Space::Clear() {
  UndoTo(forced_count_);
  choices_.clear();
}

void Space::UndoTo(size_t trail_size) {
  for (; trail_.size() > trail_size; trail_.pop_back()) picks_.Remove(trail_.back());
}

bool Space::Assume(Pick pick) {
  if (!IsOpen(pick)) return picks_.Has(pick);
  const size_t start = trail_.size();
  picks_.Add(pick);
  trail_.push_back(pick);
  if (Propagate(start)) return true;
  UndoTo(start);
  return false;
}

bool Space::Propagate(size_t start) {
  for (size_t next = start; next < trail_.size(); ++next) {
    for (const int index : clauses_with_[Opposite(trail_[next])]) {
      budget_.Spend(1);
      int left = 0;
      Pick last = 0;
      for (const Pick pick : clauses_[index]) {
        if (picks_.Has(Opposite(pick))) continue;
        last = pick;
        if (++left == 2) break;
      }
      if (left == 0) return false;
      if (left == 2 || picks_.Has(last)) continue;
      picks_.Add(last);
      trail_.push_back(last);
    }
  }
  return true;
}

void Space::Choose(Pick pick) {
  if (!IsOpen(pick)) return;
  const size_t trail_size = trail_.size();
  if (Assume(pick)) return choices_.push_back({pick, trail_size});
  if (Assume(Opposite(pick))) return;
  Picks chosen;
  for (const Choice& choice : choices_) chosen.push_back(choice.pick);
  const size_t length = sat_.ShortestFailingPrefix(LiteralsOf(chosen)).value_or(0);
  const Choice culprit = choices_.at(length - 1);
  choices_.resize(length - 1);
  UndoTo(culprit.trail_size);
  Assume(Opposite(culprit.pick));
}

bool Space::CanHold(Pick a, Pick b) {
  const bool may_hold = Assume(a) && Assume(b);
  Clear();
  constexpr int kStepsOfAQuestion = 500;
  if (may_hold) budget_.Spend(kStepsOfAQuestion + clauses_with_.size() / 2);
  return may_hold && sat_.Solve(LiteralsOf({a, b}));
}

bool Space::Mend(const Row& row, unsigned turn) {
  const auto holds = [&](Pick pick) {
    return picks_.Has(pick) || (row.Has(pick) && !picks_.Has(Opposite(pick)));
  };
  for (size_t next = forced_count_; next < trail_.size(); ++next) {
    if (row.Has(trail_[next])) continue;
    for (const int index : clauses_with_[Opposite(trail_[next])]) {
      budget_.Spend(1);
      const Picks& clause = clauses_[index];
      if (std::ranges::any_of(clause, holds)) continue;
      size_t tried = 0;
      while (tried < clause.size() && !Assume(clause[(turn + tried) % clause.size()])) ++tried;
      if (tried == clause.size()) return false;
    }
  }
  return true;
}

}  // namespace tfconfig::matrix
