#include "engine/solver/comparison/joint_formula.h"

#include <algorithm>
#include <set>
#include <utility>

#include "absl/strings/str_cat.h"

namespace tfconfig::comparison {
namespace {

using Value = Selection::Value;

// Whether one input can give both values.
bool Overlap(const Selection& old, const Value& was, const Selection& now, const Value& is) {
  if (!now.is_choice()) return was.range.low <= is.range.high && is.range.low <= was.range.high;
  return was.text == is.text || (was.text == kOtherCompiler && old.Find(is.text) == nullptr) ||
         (is.text == kOtherCompiler && now.Find(was.text) == nullptr);
}

// Each catalogue has its own name for it, and one may only know it as another compiler.
void NameOneCompiler(const Pairing& pairing, Witness& witness) {
  const auto find = [](const Catalogue& catalogue, Requests& requests) {
    return std::ranges::find_if(requests, [&](const Request& one) {
      return catalogue.IsAssumed(one.atom) && catalogue.atom(one.atom).is_value();
    });
  };
  const auto old = find(pairing.before, witness.old_assumptions);
  const auto now = find(pairing.after, witness.requests);
  if (old == witness.old_assumptions.end() || now == witness.requests.end()) return;
  if (pairing.after.atom(now->atom).name == kOtherCompiler) {
    witness.requests.erase(now);
  } else {
    witness.old_assumptions.erase(old);
  }
}

}  // namespace

JointFormula::JointFormula(const Pairing& pairing, PlatformPair platform,
                           const std::vector<bool>& unchanged)
    : pairing_(pairing),
      before_(pairing.before, platform.before, &sat_),
      after_(pairing.after, platform.after, &sat_) {
  before_.AddSwitches();
  after_.AddSwitches();
  before_.Require(CatalogueDemands(pairing.before));
  for (AtomId id = 0; id < pairing.after.atom_count(); ++id) {
    const Selection* selection = pairing.after.SelectionOf(id);
    const bool is_assumed = pairing.after.IsAssumed(id);
    const std::optional<AtomId> old = pairing.predecessor[id];
    if (is_assumed) after_.Require(LimitsOf(pairing.after, id));
    if (old && selection == nullptr) JoinSwitches(*old, id, unchanged[id]);
    const bool is_new = selection != nullptr ? pairing.OldSelection(*selection) == nullptr : !old;
    if (is_new && !is_assumed) sat_.Add({after_.IsAuto(id)});
  }
  std::set<const Selection*> kept;
  for (const Selection& now : pairing.after.selections) {
    if (const Selection* old = pairing.OldSelection(now)) {
      JoinSelections(*old, now);
      kept.insert(old);
    }
  }
  for (AtomId id = 0; id < pairing.before.atom_count(); ++id) {
    if (!pairing.successor[id] && !pairing.before.IsAssumed(id) &&
        !kept.contains(pairing.before.SelectionOf(id))) {
      sat_.Add({before_.IsAuto(id), !before_.AsksOn(id)});
    }
  }
}

void JointFormula::JoinSwitches(AtomId old, AtomId now, bool is_unchanged) {
  const auto equate_unless = [&](Literal exception, Literal a, Literal b) {
    sat_.Add({exception, a, !b});
    sat_.Add({exception, !a, b});
  };
  const Literal never = Literal::Constant(false);
  // For an unchanged feature this follows anyway, but the solver would have to find it out.
  if (is_unchanged) equate_unless(never, before_.Enabled(old), after_.Enabled(now));
  if (pairing_.after.IsAssumed(now)) return;
  equate_unless(never, before_.IsAuto(old), after_.IsAuto(now));
  equate_unless(after_.IsAuto(now), before_.AsksOn(old), after_.AsksOn(now));
}

// Both see the same compiler, but of a setting only the same request.
void JointFormula::JoinSelections(const Selection& old, const Selection& now) {
  const auto literal_of = [&](Encoding& side, const Value& value) {
    return now.setting ? !side.IsAuto(value.atom) : side.Enabled(value.atom);
  };
  std::vector<std::vector<Literal>> follows_old =
      Mapped(old.values, [&](const Value& was) { return std::vector{!literal_of(before_, was)}; });
  for (const Value& is : now.values) {
    std::vector<Literal> clause = {!literal_of(after_, is)};
    for (size_t i = 0; i < old.values.size(); ++i) {
      if (!Overlap(old, old.values[i], now, is)) continue;
      clause.push_back(literal_of(before_, old.values[i]));
      follows_old[i].push_back(literal_of(after_, is));
    }
    sat_.Add(clause);
  }
  for (const std::vector<Literal>& clause : follows_old) sat_.Add(clause);
}

std::optional<Witness> JointFormula::SwitchesThatBreak(const Demand& new_demand) {
  std::vector<Literal> goals = {!after_.LiteralOf(ConditionOf(pairing_.after, new_demand))};
  if (new_demand.kind != Demand::Kind::kRule) {
    const AtomId id = new_demand.atom;
    goals.push_back(pairing_.after.atom(id).is_value() ? after_.Enabled(id)
                                                       : after_.IsSwitched(id, true));
  }
  return FewestSwitches(std::move(goals));
}

std::optional<Witness> JointFormula::SwitchesThatTurn(AtomId new_atom, bool to_on) {
  if (!std::exchange(is_valid_in_both_, true)) after_.Require(CatalogueDemands(pairing_.after));
  std::vector<Literal> goals = {after_.Enabled(new_atom).Is(to_on)};
  if (const std::optional<AtomId> old = pairing_.predecessor[new_atom])
    goals.push_back(before_.Enabled(*old).Is(!to_on));
  return FewestSwitches(std::move(goals));
}

std::optional<Witness> JointFormula::FewestSwitches(std::vector<Literal> goals) {
  if (!sat_.Solve(goals)) return std::nullopt;
  // Settles each wish, the earlier first, and returns the atoms whose wish is not met.
  const auto unmet = [&](const std::vector<AtomId>& ids, const auto& wish_of) {
    const std::vector<Literal> wishes = Mapped(ids, wish_of);
    const std::vector<size_t> indexes = sat_.UnmetWishes(wishes, goals);
    for (size_t i = 0; i < ids.size(); ++i)
      goals.push_back(wishes[i].Is(!std::ranges::binary_search(indexes, i)));
    return Mapped(indexes, [&](size_t i) { return ids[i]; });
  };
  const auto old_is_auto = [&](AtomId id) { return before_.IsAuto(id); };
  std::vector<AtomId> gone;
  std::vector<AtomId> old_numbers;
  for (AtomId id = 0; id < pairing_.before.atom_count(); ++id) {
    const Selection* selection = pairing_.before.SelectionOf(id);
    if (selection != nullptr && !selection->is_choice()) {
      old_numbers.push_back(id);
    } else if (!pairing_.successor[id] || (selection != nullptr && !selection->setting)) {
      gone.push_back(id);
    }
  }
  Witness witness;
  for (const AtomId id : unmet(gone, old_is_auto)) {
    if (!pairing_.before.IsAssumed(id)) continue;
    const Atom& atom = pairing_.before.atom(id);
    witness.old_assumptions.push_back(
        {id, atom.is_value() || atom.default_on.condition.is_false()});
  }
  // So switches go to the features that others follow.
  const std::vector<AtomId> switched =
      unmet({pairing_.after.order.rbegin(), pairing_.after.order.rend()},
            [&](AtomId id) { return after_.IsAuto(id); });
  const std::vector<AtomId> off = unmet(switched, [&](AtomId id) { return after_.AsksOn(id); });
  for (auto id = switched.rbegin(); id != switched.rend(); ++id)
    witness.requests.push_back({*id, !Contains(off, *id)});
  NameNumbers(unmet(old_numbers, old_is_auto), witness.requests);
  NameOneCompiler(pairing_, witness);
  return witness;
}

// The two catalogues may divide a number's range differently.
void JointFormula::NameNumbers(const std::vector<AtomId>& old_values, Requests& requests) const {
  for (Request& request : requests) {
    const Selection* now = pairing_.after.SelectionOf(request.atom);
    if (now == nullptr || now->type != SettingType::kNumber) continue;
    const Value& is = now->ValueOf(request.atom);
    for (const AtomId id : old_values) {
      if (pairing_.before.SubjectOf(id) != now->name) continue;
      const NumberRange was = pairing_.before.SelectionOf(id)->ValueOf(id).range;
      request.text =
          absl::StrCat(std::clamp(ParseNumber(is.text).value_or(0), std::max(was.low, is.range.low),
                                  std::min(was.high, is.range.high)));
    }
  }
}

}  // namespace tfconfig::comparison
