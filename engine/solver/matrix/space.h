// The valid configurations of a catalogue on several platforms, and a partial one to work on.
//
// Its variables are the atoms, then the platforms, then the parts of conditions. Choices are
// followed through the clauses here, which is quick and the same everywhere. CaDiCaL is only asked
// whether values can hold together, so its models never reach a row.
#pragma once

#include <vector>

#include "engine/base/budget.h"
#include "engine/logic/sat.h"
#include "engine/solver/configuration.h"
#include "engine/solver/matrix/pick_set.h"

namespace tfconfig::matrix {

class Space {
 public:
  // Some configuration must be valid on each of the platforms.
  Space(const Catalogue& catalogue, const std::vector<Platform>& platforms);

  int atom_count() const { return catalogue_.atom_count(); }
  int choice_count() const { return atom_count() + platform_count_; }
  Pick PlatformPick(int index) const { return PickOf(atom_count() + index, true); }

  // Whether rows are to cover it. That a platform or a value is not the one says nothing new.
  bool IsOfInterest(Pick pick) const;

  // The values that are set, and the same in the order of setting. It starts with those that
  // every configuration has.
  const PickSet& picks() const { return picks_; }
  const std::vector<Pick>& trail() const { return trail_; }
  bool IsOpen(Pick pick) const { return !picks_.Has(pick) && !picks_.Has(Opposite(pick)); }
  void Clear();

  // Sets the value and all that follows from it. Changes nothing if that is a contradiction.
  bool Assume(Pick pick);

  // Sets the value, or its opposite. At a dead end it reverses the choice that led there instead,
  // so choosing for open variables always ends in a valid configuration.
  void Choose(Pick pick);

  // Whether some valid configuration has both. Nothing may be set beyond the start.
  bool CanHold(Pick a, Pick b);

  // Sets more values, until the row with all that are set put in is valid. It may fail where there
  // is a way. `turn` picks among alternatives.
  bool Mend(const Row& row, unsigned turn);

  // Reading a clause takes one step.
  Budget& budget() { return budget_; }

 private:
  using Picks = std::vector<Pick>;

  struct Choice {
    Pick pick;
    size_t trail_size;  // Before it.
  };

  void AddClause(Literals literals);
  void FixForcedValues();
  static std::vector<Literal> LiteralsOf(const Picks& picks);
  bool Propagate(size_t start);
  void UndoTo(size_t trail_size);

  const Catalogue& catalogue_;
  int platform_count_;
  Sat sat_{[this](Literals clause) { AddClause(clause); }};
  std::vector<Picks> clauses_;
  std::vector<std::vector<int>> clauses_with_;  // By value.
  PickSet picks_;
  Picks trail_;
  size_t forced_count_ = 0;
  std::vector<Choice> choices_;
  Budget budget_;
};

}  // namespace tfconfig::matrix
