// Which branch of a select wins.
#include "engine/builds/bazel/conditions.h"

namespace tfconfig::bazel {
namespace {

// Whether each needs another value of one variable, as most keys do. To prove that, the solver
// would go through every pair.
bool AreExclusive(const std::vector<Formula>& formulas) {
  using Kind = Formula::Kind;
  absl::flat_hash_map<VariableId, absl::flat_hash_set<int>> values;
  for (const Formula& formula : formulas) {
    absl::flat_hash_set<VariableId> seen;
    for (const Formula part :
         formula.kind() == Kind::kAnd ? formula.operands() : std::span(&formula, 1)) {
      const Binding test = part.test();
      if (part.kind() == Kind::kIs && seen.insert(test.variable).second)
        values[test.variable].insert(test.value);
    }
  }
  return std::ranges::any_of(
      values, [&](const auto& entry) { return entry.second.size() == formulas.size(); });
}

}  // namespace

std::vector<Formula> Conditions::Beaten(const std::vector<const Key*>& keys) {
  // A winner has each demand of the loser, so only those that have its rarest one are compared.
  using Rivals = std::vector<std::pair<const Key*, const Key::Outcome*>>;
  Rivals all;
  absl::flat_hash_map<string_view, Rivals> by_demand;
  for (const Key* key : keys) {
    if (key == nullptr) continue;
    Spend(key->outcomes.size());
    for (const Key::Outcome& outcome : key->outcomes) {
      Spend(outcome.demands->size());
      if (!outcome.demands->empty()) all.emplace_back(key, &outcome);
      for (const std::string& demand : *outcome.demands) by_demand[demand].push_back(all.back());
    }
  }
  std::vector<Formula> beaten(keys.size(), Logic::kFalse);
  for (size_t i = 0; i < keys.size(); ++i) {
    if (keys[i] == nullptr) continue;
    std::vector<Formula> ways;
    for (const Key::Outcome& less : keys[i]->outcomes) {
      const Rivals* rivals = &all;
      for (const std::string& demand : *less.demands) {
        const Rivals& with_it = by_demand.at(demand);
        if (with_it.size() < rivals->size()) rivals = &with_it;
      }
      Spend(rivals->size());
      for (const auto& [key, more] : *rivals) {
        if (key != keys[i] && more->demands->size() > less.demands->size() &&
            std::ranges::includes(*more->demands, *less.demands)) {
          ways.push_back(logic_.And({more->when, less.when}));
        }
      }
    }
    beaten[i] = logic_.Or(std::move(ways));
  }
  return beaten;
}

const Matching* Conditions::Match(const Select& select) {
  std::vector<const Key*> keys;  // Null for the default.
  std::vector<std::pair<const Key*, int>> identity;
  bool is_known = true;
  for (const Branch& branch : select.branches) {
    const Key* key = branch.key == kDefaultCondition ? nullptr : &Resolve(branch.key);
    is_known = is_known && (key == nullptr || key->state == Key::State::kKnown);
    keys.push_back(key);
    identity.emplace_back(key, branch.value_class);
  }
  if (!is_known) return nullptr;
  const auto [entry, is_new] = matchings_.try_emplace(std::move(identity));
  try {
    if (is_new) entry->second = MatchKeys(select, keys);
  } catch (const PastCap&) {
    NoteTooLarge(select.site);
  }
  return entry->second ? &*entry->second : nullptr;
}

Matching Conditions::MatchKeys(const Select& select, const std::vector<const Key*>& keys) {
  const std::vector<Formula> beaten = Beaten(keys);
  Matching matching{std::vector(keys.size(), Logic::kFalse),
                    std::vector(keys.size(), Logic::kFalse)};
  std::vector<Formula> matches;
  std::map<int, std::vector<Formula>> by_value;  // Keys in different groups may not both survive.
  Formula any_earlier;
  for (size_t i = 0; i < keys.size(); ++i) {
    if (keys[i] == nullptr) continue;
    const Formula survives = logic_.And({keys[i]->matches, logic_.Not(beaten[i])});
    matching.survives[i] = survives;
    matching.chosen[i] = logic_.And({survives, logic_.Not(any_earlier)});
    any_earlier = logic_.Or({any_earlier, survives});
    matches.push_back(keys[i]->matches);
    const int value =
        version_.AllowsEqualMatches() ? select.branches[i].value_class : static_cast<int>(i);
    if (value != Branch::kUnknownValue) by_value[value].push_back(survives);
  }
  std::vector<Formula> groups =
      Mapped(by_value, [&](const auto& group) { return logic_.Or(group.second); });
  if (!AreExclusive(matches)) matching.ambiguous = logic_.AtLeastTwo(groups);
  const Formula none = logic_.Not(logic_.Or(std::move(matches)));
  const size_t fallback = std::ranges::find(keys, nullptr) - keys.begin();
  (fallback < keys.size() ? matching.chosen[fallback] : matching.unmatched) = none;
  return matching;
}

const KnownPart* Conditions::MatchKnownKeys(const Select& select) {
  KnownPart part{select};
  part.select.branches.clear();
  std::vector<const Branch*> unknown;
  for (const Branch& branch : select.branches) {
    if (branch.key == kDefaultCondition) continue;
    if (Resolve(branch.key).state == Key::State::kKnown) {
      part.select.branches.push_back(branch);
    } else {
      unknown.push_back(&branch);
    }
  }
  if (unknown.empty() || part.select.branches.size() < 2) return nullptr;
  const Matching* matching = Match(part.select);
  if (matching == nullptr) return nullptr;
  part.matching = *matching;
  part.matching.unmatched = Logic::kFalse;
  if (!matching->ambiguous.is_false()) part.matching.ambiguous = SurelyAmbiguous(part, unknown);
  return &known_parts_.emplace_back(std::move(part));
}

// A key of another repository cannot name this workspace's flags or constraints, so it never beats
// a key that does. It may beat that key's rival, and is then a rival itself, unless their values
// are equal.
Formula Conditions::SurelyAmbiguous(const KnownPart& part,
                                    const std::vector<const Branch*>& unknown) {
  const auto is_foreign = [](const Branch* branch) { return branch->key.starts_with('@'); };
  if (!std::ranges::all_of(unknown, is_foreign)) return Logic::kFalse;
  const auto differ = [&](const Branch& one, const Branch& other) {
    return !version_.AllowsEqualMatches() || one.DiffersFrom(other);
  };
  const auto is_own = [](const std::string& demand) { return demand.starts_with("//"); };
  std::vector<Formula> ways;
  std::map<int, std::vector<Formula>> by_value;
  for (size_t i = 0; i < part.select.branches.size(); ++i) {
    const Branch& branch = part.select.branches[i];
    std::vector<Formula> own;
    for (const Key::Outcome& outcome : Resolve(branch.key).outcomes) {
      if (std::ranges::any_of(*outcome.demands, is_own)) own.push_back(outcome.when);
    }
    const Formula stays = logic_.And({part.matching.survives[i], logic_.Or(std::move(own))});
    if (branch.value_class != Branch::kUnknownValue) by_value[branch.value_class].push_back(stays);
    if (std::ranges::all_of(unknown, [&](const Branch* other) { return differ(branch, *other); }))
      ways.push_back(stays);
  }
  ways.push_back(logic_.AtLeastTwo(
      Mapped(by_value, [&](const auto& group) { return logic_.Or(group.second); })));
  return logic_.And({part.matching.ambiguous, logic_.Or(std::move(ways))});
}

Formula Conditions::IsCompatible(const Target& target) {
  std::vector<Formula> all;
  for (const Select& part : target.compatible_with) {
    const Matching* matching = Match(part);
    if (matching == nullptr) return Logic::kFalse;
    std::vector<Formula> ways;
    for (size_t i = 0; i < part.branches.size(); ++i) {
      std::vector<Formula> needs = {matching->chosen[i]};
      for (const std::string& label : part.branches[i].labels) {
        const Key& constraint = Resolve(label);
        needs.push_back(constraint.state == Key::State::kKnown ? constraint.matches
                                                               : Logic::kFalse);
      }
      ways.push_back(logic_.And(std::move(needs)));
    }
    all.push_back(logic_.And({logic_.Or(std::move(ways)), logic_.Not(matching->ambiguous)}));
  }
  return logic_.And(std::move(all));
}

}  // namespace tfconfig::bazel
