#include "engine/solver/matrix/space.h"

#include <algorithm>

#include "engine/solver/encoding.h"

namespace tfconfig::matrix {

Space::Space(const Catalogue& catalogue, const std::vector<Platform>& platforms)
    : catalogue_(catalogue), platforms_(platforms) {
  for (int i = 0; i < choice_count(); ++i) NewVariable();
  true_ = NewVariable();
  AddClause({true_});
  Values any_platform;
  for (int i = 0; i < std::ssize(platforms); ++i) {
    for (const Value other : any_platform) AddClause({Opposite(other), Opposite(PlatformValue(i))});
    any_platform.push_back(PlatformValue(i));
  }
  AddClause(any_platform);

  // Any set of features that meets the demands has switches that give it.
  for (const Demand& demand : CatalogueDemands(catalogue)) {
    Values clause;
    if (demand.kind == Demand::Kind::kConflict) {
      clause = {ValueOf(catalogue.features[demand.feature].conflicts[demand.index].rival, false)};
    } else {
      clause = AlternativesOf(Simplified(*ConditionOf(catalogue, demand)));
    }
    if (demand.kind != Demand::Kind::kRule) clause.push_back(ValueOf(demand.feature, false));
    AddClause(std::move(clause));
  }
  values_ = ValueSet(static_cast<int>(clauses_with_.size()));
  FixForcedValues();
}

Value Space::NewVariable() {
  literals_.push_back(sat_.NewVariable());
  clauses_with_.resize(2 * literals_.size());
  return ValueOf(static_cast<int>(literals_.size()) - 1, true);
}

Value Space::ValueFor(const Condition& condition) {
  using Kind = Condition::Kind;
  switch (condition.kind) {
    case Kind::kFeature: return ValueOf(condition.id, true);
    case Kind::kNot: return Opposite(ValueFor(condition.operands[0]));
    case Kind::kAnd: {
      Values failures;
      for (const Condition& part : condition.operands) failures.push_back(Opposite(ValueFor(part)));
      return Opposite(Any(std::move(failures)));
    }
    default: return Any(AlternativesOf(condition));
  }
}

Space::Values Space::AlternativesOf(const Condition& condition) {
  Values alternatives;
  if (FeaturesIn(condition).empty()) {
    for (int i = 0; i < std::ssize(platforms_); ++i) {
      if (Holds(catalogue_, condition, {platforms_[i]})) alternatives.push_back(PlatformValue(i));
    }
  } else if (condition.kind == Condition::Kind::kOr) {
    for (const Condition& operand : condition.operands) alternatives.push_back(ValueFor(operand));
  } else {
    alternatives.push_back(ValueFor(condition));
  }
  return alternatives;
}

Value Space::Any(Values alternatives) {
  if (alternatives.empty()) return Opposite(true_);
  if (alternatives.size() == 1) return alternatives[0];
  const Value any = NewVariable();
  for (const Value alternative : alternatives) AddClause({Opposite(alternative), any});
  alternatives.push_back(Opposite(any));
  AddClause(std::move(alternatives));
  return any;
}

void Space::AddClause(Values clause) {
  std::ranges::sort(clause);
  clause.erase(std::unique(clause.begin(), clause.end()), clause.end());
  sat_.Add(LiteralsOf(clause));
  for (const Value value : clause) {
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
    for (int i = 0; i < choice_count(); ++i) possible.Add(ValueOf(i, sat_.Value(literals_[i])));
  }
  forced_count_ = trail_.size();
}

std::vector<Literal> Space::LiteralsOf(const Values& values) const {
  std::vector<Literal> literals;
  literals.reserve(values.size());
  for (const Value value : values) literals.push_back(literals_[VariableOf(value)].Is(value % 2));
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
      ++work_;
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
  constexpr int kWorkOfAQuestion = 500;
  if (may_hold) work_ += kWorkOfAQuestion + std::ssize(literals_);
  return may_hold && sat_.Solve(LiteralsOf({a, b}));
}

bool Space::Mend(const Row& row, unsigned turn) {
  const auto holds = [&](Value value) {
    return values_.Has(value) || (row.Has(value) && !values_.Has(Opposite(value)));
  };
  for (size_t next = forced_count_; next < trail_.size(); ++next) {
    if (row.Has(trail_[next])) continue;
    for (const int index : clauses_with_[Opposite(trail_[next])]) {
      ++work_;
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
