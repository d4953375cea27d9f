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
        draft_(std::move(start)) {
    encoding_.AddSwitches();
    encoding_.Require(AllDemands(catalogue, requests), requests);
  }

  bool IsPossible() { return sat_.Solve(); }

  // Switches that give no error, though some may be needless.
  std::vector<Switch> Run() {
    for (size_t touched = 0; !draft_.errors.empty(); touched = touched_.size()) {
      for (const Demand& error : draft_.errors) {
        if (error.kind != Demand::Kind::kConflict)
          needs_.push_back({ConditionOf(catalogue_, error), true});
      }
      MeetGoals();
      if (touched == touched_.size()) break;
      Reevaluate();
    }
    return Finish();
  }

 private:
  void Reevaluate() { draft_ = Evaluate(catalogue_, draft_.platform, draft_.switches); }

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
      } else if (IsTerm(goal.condition, Term::Kind::kFeature)) {
        SetSwitch(Term::Of(goal.condition.test()).id, goal.value);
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

  void SetSwitch(FeatureId id, bool enable) {
    draft_.switches[id] = SwitchTo(enable);
    draft_.enabled[id] = enable;
    touched_.push_back(id);
    if (!enable) return;
    for (const Clause& clause : catalogue_.features[id].requirements) {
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

  // That each feature which is now on by default stays on.
  std::vector<Literal> Defaults() const {
    std::vector<Literal> defaults;
    for (const FeatureId id : catalogue_.order) {
      if (draft_.switches[id] == Switch::kAuto && draft_.enabled[id]) {
        defaults.push_back(encoding_.Enabled(id));
      }
    }
    return defaults;
  }

  // The draft may have switched a manual feature, or left an error. This leaves one model only.
  std::vector<Switch> Finish() {
    if (draft_.errors.empty() && std::ranges::none_of(touched_, [&](FeatureId id) {
          return catalogue_.features[id].manual;
        })) {
      return draft_.switches;
    }
    std::vector<Literal> wishes = Defaults();
    for (auto id = catalogue_.order.rbegin(); id != catalogue_.order.rend(); ++id) {
      if (draft_.switches[*id] == Switch::kAuto) wishes.push_back(encoding_.IsAuto(*id));
    }
    for (const FeatureId id : touched_) wishes.push_back(encoding_.IsAuto(id));
    for (const FeatureId id : catalogue_.order) wishes.push_back(!encoding_.Enabled(id));
    sat_.Grant(wishes);
    sat_.Solve();
    std::vector<Switch> switches(catalogue_.size(), Switch::kAuto);
    for (FeatureId id = 0; id < catalogue_.size(); ++id) {
      if (!sat_.IsTrue(encoding_.IsAuto(id)))
        switches[id] = SwitchTo(sat_.IsTrue(encoding_.Enabled(id)));
    }
    return switches;
  }

  const Catalogue& catalogue_;
  Encoding encoding_;
  Sat& sat_;
  Configuration draft_;
  std::deque<Goal> needs_;  // The formula implies each of these, and each choice.
  std::deque<Goal> choices_;
  int choice_count_ = 0;
  std::vector<FeatureId> touched_;  // Switched by the search, earliest first.
};

// Returns to auto as many of the solver's switches as can be, even where several must go together.
void DropNeedlessSwitches(const Catalogue& catalogue, Platform platform, const Requests& requests,
                          std::vector<Switch>& switches) {
  Encoding encoding(catalogue, platform);
  encoding.AddSwitches();
  encoding.Require(AllDemands(catalogue, requests), requests);
  std::vector<FeatureId> switched;
  std::vector<Literal> wishes;
  for (auto id = catalogue.order.rbegin(); id != catalogue.order.rend(); ++id) {
    const Literal is_auto = encoding.IsAuto(*id);
    if (switches[*id] == Switch::kAuto) {
      encoding.sat().Add({is_auto});
      continue;
    }
    encoding.sat().Add({is_auto, encoding.Enabled(*id).Is(switches[*id] == Switch::kOn)});
    switched.push_back(*id);
    wishes.push_back(is_auto);
  }
  const std::vector<size_t> needed = encoding.sat().UnmetWishes(wishes);
  for (size_t i = 0; i < switched.size(); ++i) {
    if (!std::ranges::binary_search(needed, i)) switches[switched[i]] = Switch::kAuto;
  }
}

}  // namespace

std::optional<Configuration> Solve(const Catalogue& catalogue, Platform platform,
                                   const Requests& requests) {
  Configuration plain = Evaluate(catalogue, platform, RequestedSwitches(catalogue, requests));
  if (plain.errors.empty()) return plain;
  Search search(catalogue, requests, std::move(plain));
  if (!search.IsPossible()) return std::nullopt;
  std::vector<Switch> switches = search.Run();
  DropNeedlessSwitches(catalogue, platform, requests, switches);
  return Evaluate(catalogue, platform, std::move(switches));
}

bool CanHold(const Catalogue& catalogue, Platform platform, const Requests& requests) {
  Configuration plain = Evaluate(catalogue, platform, RequestedSwitches(catalogue, requests));
  return plain.errors.empty() || Search(catalogue, requests, std::move(plain)).IsPossible();
}

}  // namespace tfconfig
