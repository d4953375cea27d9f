#include "engine/solver/solve.h"

#include <algorithm>
#include <deque>
#include <utility>

#include "absl/strings/str_cat.h"
#include "engine/base/budget.h"
#include "engine/solver/encoding.h"

namespace tfconfig {
namespace {

using Kind = Formula::Kind;

// A condition, and the value that it has to take.
struct Goal {
  Formula condition;
  bool value;
};

// The goals that make up `goal`: all of them if IsConjunction, else any one.
std::vector<Goal> PartsOf(const Goal& goal) {
  const Formula condition = goal.condition;
  auto parts = Mapped(condition.operands(), [&](Formula part) { return Goal{part, goal.value}; });
  if (condition.kind() == Kind::kNot || condition.kind() == Kind::kImplies)
    parts[0].value = !goal.value;
  return parts;
}

bool IsConjunction(const Goal& goal) {
  const Kind kind = goal.condition.kind();
  if (kind == Kind::kOr || kind == Kind::kImplies) return !goal.value;
  return kind == Kind::kNot || (kind == Kind::kAnd && goal.value);
}

// Mends the errors of a configuration as a person would, from each error down to the switches
// that it needs. It asks the SAT solver before each choice, so it never enters a dead end.
class Search {
 public:
  Search(const Catalogue& catalogue, const Requests& requests, Configuration start)
      : catalogue_(catalogue),
        encoding_(catalogue, start.platform),
        sat_(encoding_.sat()),
        requested_(start.switches),
        draft_(std::move(start)) {
    encoding_.AddSwitches();
    encoding_.Require(AllDemands(catalogue, requests), requests);
  }

  bool IsPossible() { return sat_.Solve(); }

  // From here on, those soft features that can be on must be. Returns them.
  const std::vector<AtomId>& InsistOn(const std::vector<AtomId>& soft) {
    const std::vector<size_t> unmet =
        sat_.Grant(Mapped(soft, [&](AtomId id) { return encoding_.Enabled(id); }));
    for (size_t i = 0; i < soft.size(); ++i) {
      if (!std::ranges::binary_search(unmet, i)) insisted_.push_back(soft[i]);
    }
    CountDroppedAsErrors();
    return insisted_;
  }

  // Switches that give no error, though some may be needless.
  std::vector<Switch> Run() {
    for (size_t touched = 0; !draft_.errors.empty(); touched = touched_.size()) {
      for (const Demand& error : draft_.errors) {
        if (error.kind != Demand::Kind::kConflict) needs_.push_back({CureFor(error), true});
      }
      MeetGoals();
      if (touched == touched_.size()) break;
      Reevaluate();
    }
    return Finish();
  }

 private:
  void Reevaluate() {
    draft_ = Evaluate(catalogue_, draft_.platform, draft_.switches);
    CountDroppedAsErrors();
  }

  void CountDroppedAsErrors() {
    for (const Demand& limit : draft_.dropped) {
      if (Contains(insisted_, limit.atom)) draft_.errors.push_back(limit);
    }
  }

  Formula Named(AtomId id) { return logic_.Is(Term{Term::Kind::kAtom, id}.test()); }

  // A value can also give way: to another, or by its setting not applying.
  Formula CureFor(const Demand& error) {
    const Formula limit = ConditionOf(catalogue_, error);
    if (error.kind == Demand::Kind::kRule || !catalogue_.atom(error.atom).is_value()) return limit;
    return logic_.AnyOf({limit, logic_.Not(Named(error.atom))});
  }

  void MeetAtom(AtomId id, bool value) {
    const Atom& atom = catalogue_.atom(id);
    const Selection* selection = catalogue_.SelectionOf(id);
    if (selection == nullptr) return SetSwitch(id, value);
    if (!atom.is_value()) return needs_.push_back({atom.default_on.condition, value});
    if (!value) {
      std::vector<Formula> ways;
      for (const Selection::Value& other : selection->values) {
        if (other.atom != id) ways.push_back(Named(other.atom));
      }
      ways.push_back(logic_.Not(selection->applies.condition));
      return needs_.push_back({logic_.AnyOf(ways), true});
    }
    for (const Selection::Value& other : selection->values) {
      draft_.switches[other.atom] = Switch::kAuto;
      draft_.enabled[other.atom] = false;
    }
    needs_.push_back({selection->applies.condition, true});
    SetSwitch(id, true);
  }

  bool IsMet(const Goal& goal) const {
    return Holds(catalogue_, goal.condition, draft_) == goal.value;
  }

  Literal LiteralOf(const Goal& goal) { return encoding_.LiteralOf(goal.condition).Is(goal.value); }

  // What is needed anyway comes before any choice, as it may settle the choice.
  void MeetGoals() {
    size_t evaluated = touched_.size();
    while (!needs_.empty() || !choices_.empty()) {
      const bool is_choice = needs_.empty();
      std::deque<Goal>& queue = is_choice ? choices_ : needs_;
      const Goal goal = queue.front();
      queue.pop_front();
      if (is_choice && std::exchange(evaluated, touched_.size()) != touched_.size()) Reevaluate();
      if (IsMet(goal)) continue;
      if (is_choice) {
        Choose(goal);
      } else if (IsTerm(goal.condition, Term::Kind::kAtom)) {
        MeetAtom(Term::Of(goal.condition.test()).id, goal.value);
      } else if (IsConjunction(goal)) {
        for (const Goal& part : PartsOf(goal)) needs_.push_back(part);
      } else {
        CountChoice();
        choices_.push_back(goal);
      }
    }
  }

  void CountChoice() {
    if (++choice_count_ <= caps::kChoices) return;
    throw PastCap{{{},
                   absl::StrCat("the requests and rules leave the solver ",
                                MoreThan(caps::kChoices), " choices"),
                   "give a default to one feature of each 'or' and exactly_one"}};
  }

  void SetSwitch(AtomId id, bool enable) {
    draft_.switches[id] = SwitchTo(enable);
    draft_.enabled[id] = enable;
    touched_.push_back(id);
    if (!enable) return;
    for (const Clause& clause : catalogue_.atom(id).requirements) {
      needs_.push_back({clause.condition, true});
    }
  }

  // The ways to meet a goal, in the order written. Each is a list of goals.
  std::vector<std::vector<Goal>> WaysTo(const Goal& goal) const {
    const std::span<const Formula> operands = goal.condition.operands();
    const Kind kind = goal.condition.kind();
    std::vector<std::vector<Goal>> ways;
    if (kind != Kind::kAtMostOne && kind != Kind::kExactlyOne) {
      for (const Goal& part : PartsOf(goal)) ways.push_back({part});
      return ways;
    }
    if (!goal.value) return ways;  // Rare, and Finish finds an answer.
    // One operand is to be true, or for at_most_one it may be none.
    const auto only = [&](const Formula* kept) {
      std::vector<Goal>& way = ways.emplace_back();
      for (const Formula& operand : operands) way.push_back({operand, &operand == kept});
    };
    for (const Formula& operand : operands) {
      if (IsMet({operand, true})) only(&operand);
    }
    if (kind == Kind::kAtMostOne) only(nullptr);
    for (const Formula& operand : operands) {
      if (!IsMet({operand, true})) only(&operand);
    }
    return ways;
  }

  void Choose(const Goal& goal) {
    const std::vector<Literal> defaults = Defaults();
    const size_t lost_anyway = sat_.UnmetWishes(defaults).size();
    std::vector<Goal> best;
    size_t best_loss = defaults.size() + 1;
    for (std::vector<Goal>& way : WaysTo(goal)) {
      std::vector<Literal> literals =
          Mapped(way, [&](const Goal& part) { return LiteralOf(part); });
      if (!sat_.Solve(literals)) continue;
      if (const size_t loss = sat_.UnmetWishes(defaults, literals).size(); loss < best_loss) {
        best = std::move(way);
        best_loss = loss;
      }
      if (best_loss <= lost_anyway) break;
    }
    for (const Goal& part : best) {
      sat_.Add({LiteralOf(part)});
      needs_.push_back(part);
    }
  }

  // That each feature which is now on by default stays on, and each default value stays.
  std::vector<Literal> Defaults() const {
    std::vector<Literal> defaults;
    for (const AtomId id : catalogue_.order) {
      if (draft_.switches[id] == Switch::kAuto && draft_.enabled[id] &&
          catalogue_.atom(id).kind != Atom::Kind::kComparison) {
        defaults.push_back(encoding_.Enabled(id));
      }
    }
    return defaults;
  }

  // The draft may have switched a manual feature, or left an error. This leaves one model only.
  std::vector<Switch> Finish() {
    const auto is_manual = [&](AtomId id) { return catalogue_.atom(id).manual; };
    const auto is_kept = [&](AtomId id) {
      return requested_[id] == Switch::kAuto || requested_[id] == draft_.switches[id];
    };
    if (draft_.errors.empty() && std::ranges::none_of(touched_, is_manual) &&
        std::ranges::all_of(catalogue_.order, is_kept)) {
      return draft_.switches;
    }
    std::vector<Literal> wishes = Defaults();
    for (auto id = catalogue_.order.rbegin(); id != catalogue_.order.rend(); ++id) {
      if (draft_.switches[*id] == Switch::kAuto) wishes.push_back(encoding_.IsAuto(*id));
    }
    for (const AtomId id : touched_) wishes.push_back(encoding_.IsAuto(id));
    for (const AtomId id : catalogue_.order) {
      const Atom& atom = catalogue_.atom(id);
      wishes.push_back(atom.is_value() ? encoding_.Enabled(id) : !encoding_.AsksOn(id));
      if (atom.is_value()) wishes.push_back(encoding_.IsAuto(id));
    }
    sat_.Grant(wishes);
    sat_.Solve();
    std::vector<Switch> switches(catalogue_.atom_count(), Switch::kAuto);
    for (AtomId id = 0; id < catalogue_.atom_count(); ++id) {
      if (!sat_.IsTrue(encoding_.IsAuto(id)))
        switches[id] = SwitchTo(sat_.IsTrue(encoding_.AsksOn(id)));
    }
    return switches;
  }

  const Catalogue& catalogue_;
  Logic logic_;
  Encoding encoding_;
  Sat& sat_;
  std::vector<Switch> requested_;
  Configuration draft_;
  std::vector<AtomId> insisted_;
  std::deque<Goal> needs_;  // The formula implies each of these, and each choice.
  std::deque<Goal> choices_;
  int choice_count_ = 0;
  std::vector<AtomId> touched_;  // Switched by the search, earliest first.
};

// Returns to auto as many of the solver's switches as can be, even where several must go together.
void DropNeedlessSwitches(const Catalogue& catalogue, Platform platform, const Requests& requests,
                          const std::vector<AtomId>& insisted, std::vector<Switch>& switches) {
  Encoding encoding(catalogue, platform);
  encoding.AddSwitches();
  encoding.Require(AllDemands(catalogue, requests), requests);
  for (const AtomId id : insisted) encoding.sat().Add({encoding.Enabled(id)});
  std::vector<AtomId> switched;
  std::vector<Literal> wishes;
  for (auto id = catalogue.order.rbegin(); id != catalogue.order.rend(); ++id) {
    const Literal is_auto = encoding.IsAuto(*id);
    if (switches[*id] == Switch::kAuto) {
      encoding.sat().Add({is_auto});
      continue;
    }
    encoding.sat().Add({is_auto, encoding.AsksOn(*id).Is(switches[*id] == Switch::kOn)});
    switched.push_back(*id);
    wishes.push_back(is_auto);
  }
  const std::vector<size_t> needed = encoding.sat().UnmetWishes(wishes);
  for (size_t i = 0; i < switched.size(); ++i) {
    if (!std::ranges::binary_search(needed, i)) switches[switched[i]] = Switch::kAuto;
  }
}

std::vector<AtomId> SoftRequests(const Catalogue& catalogue, const Configuration& plain) {
  std::vector<AtomId> ids;
  for (const AtomId id : catalogue.order) {
    if (plain.switches[id] == Switch::kOn && catalogue.atom(id).is_soft) ids.push_back(id);
  }
  return ids;
}

}  // namespace

std::optional<Configuration> Solve(const Catalogue& catalogue, Platform platform,
                                   const Requests& requests) {
  Configuration plain = EvaluateRequests(catalogue, platform, requests);
  if (plain.errors.empty() && plain.dropped.empty()) return plain;
  Search search(catalogue, requests, plain);
  if (!search.IsPossible()) return std::nullopt;
  const std::vector<AtomId> insisted = search.InsistOn(SoftRequests(catalogue, plain));
  std::vector<Switch> switches = search.Run();
  DropNeedlessSwitches(catalogue, platform, requests, insisted, switches);
  Configuration solution = Evaluate(catalogue, platform, std::move(switches));
  solution.texts = std::move(plain.texts);
  return solution;
}

bool CanHold(const Catalogue& catalogue, Platform platform, const Requests& requests) {
  Configuration plain = Evaluate(catalogue, platform, RequestedSwitches(catalogue, requests));
  return plain.errors.empty() || Search(catalogue, requests, std::move(plain)).IsPossible();
}

}  // namespace tfconfig
