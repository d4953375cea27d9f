// A catalogue in the SAT solver. Each demand is one clause, so that every clause
// traces back to a line that the user can read.
#pragma once

#include <optional>
#include <vector>

#include "engine/logic/encoder.h"
#include "engine/solver/request.h"

namespace tfconfig {

class Encoding {
 public:
  // Starts without demands, and with each feature and probe free to be on or off, and each
  // selection to have any one value.
  // With `shared`, the formula goes into that solver, beside what is there.
  Encoding(const Catalogue& catalogue, Platform platform, Sat* shared = nullptr);
  // On exactly one of the platforms. The solver's next variables are the atoms, and then those.
  Encoding(const Catalogue& catalogue, const std::vector<Platform>& platforms, Sat& sat);

  // Gives each atom a switch, and ties it to its default while that is auto.
  void AddSwitches();

  Sat& sat() { return sat_; }
  Literal Enabled(AtomId id) const { return enabled_[id]; }
  Literal IsAuto(AtomId id) const { return is_auto_[id]; }
  Literal IsSwitched(AtomId id, bool on) { return sat_.And({!is_auto_[id], asks_on_[id].Is(on)}); }
  // While the switch is not auto, whether it is on.
  Literal AsksOn(AtomId id) const { return asks_on_[id]; }
  Literal LiteralOf(Formula condition) { return encoder_.LiteralOf(condition); }
  Literal LiteralOf(Term term);

  // Demands of kinds kRequest and kManual need the switches.
  std::vector<Literal> ClauseOf(const Demand& demand, const Requests& requests);
  void Require(const std::vector<Demand>& demands, const Requests& requests = {});

 private:
  void DefineSelections();
  void Equate(Literal a, Literal b);
  // Returns whether any is true.
  Literal AllowAtMostOne(const std::vector<Literal>& literals);

  const Catalogue& catalogue_;
  std::optional<Sat> own_sat_;
  Sat& sat_;
  Encoder encoder_{sat_, [this](Binding test) { return LiteralOf(Term::Of(test)); }};
  std::vector<std::pair<Platform, Literal>> platforms_;
  std::vector<Literal> enabled_;
  std::vector<Literal> is_auto_;
  std::vector<Literal> asks_on_;
};

// The limits of all atoms, each conflict once, and the rules.
std::vector<Demand> CatalogueDemands(const Catalogue& catalogue);

// Those, the requests in effect, and kManual for each manual feature, probe and selection without
// a request.
std::vector<Demand> AllDemands(const Catalogue& catalogue, const Requests& requests);

}  // namespace tfconfig
