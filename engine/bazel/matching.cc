// Which branch of a select wins.
#include "engine/bazel/conditions.h"

namespace tfconfig::bazel {
namespace {

constexpr size_t kMaxKeys = 2000;  // Each is compared with every other.

}  // namespace

Formula Conditions::Beats(const Key& winner, const Key& loser) {
  std::vector<Formula> ways;
  for (const Key::Outcome& more : winner.outcomes) {
    for (const Key::Outcome& less : loser.outcomes) {
      if (more.demands->size() > less.demands->size() &&
          std::ranges::includes(*more.demands, *less.demands)) {
        ways.push_back(logic_.And({more.when, less.when}));
      }
    }
  }
  return logic_.Or(std::move(ways));
}

const Matching* Conditions::Match(const Select& select) {
  if (select.branches.size() > kMaxKeys) return nullptr;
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
  if (is_new) entry->second = MatchKeys(select, keys);
  return &entry->second;
}

Matching Conditions::MatchKeys(const Select& select, const std::vector<const Key*>& keys) {
  Matching matching{std::vector(keys.size(), Logic::kFalse),
                    std::vector(keys.size(), Logic::kFalse)};
  std::vector<Formula> matches;
  std::map<int, std::vector<Formula>> by_value;  // Keys in different groups may not both survive.
  Formula any_earlier = Logic::kFalse;
  for (size_t i = 0; i < keys.size(); ++i) {
    if (keys[i] == nullptr) continue;
    std::vector<Formula> beaten;
    for (const Key* other : keys) {
      if (other != nullptr && other != keys[i]) beaten.push_back(Beats(*other, *keys[i]));
    }
    const Formula survives = logic_.And({keys[i]->matches, logic_.Not(logic_.Or(beaten))});
    matching.survives[i] = survives;
    matching.chosen[i] = logic_.And({survives, logic_.Not(any_earlier)});
    any_earlier = logic_.Or({any_earlier, survives});
    matches.push_back(keys[i]->matches);
    const int value =
        version_.AllowsEqualMatches() ? select.branches[i].value_class : static_cast<int>(i);
    if (value != Branch::kUnknownValue) by_value[value].push_back(survives);
  }
  std::vector<Formula> groups;
  groups.reserve(by_value.size());
  for (const auto& group : by_value) groups.push_back(logic_.Or(group.second));
  matching.ambiguous = logic_.AtLeastTwo(groups);
  const Formula none = logic_.Not(logic_.Or(std::move(matches)));
  const size_t fallback = std::ranges::find(keys, nullptr) - keys.begin();
  (fallback < keys.size() ? matching.chosen[fallback] : matching.unmatched) = none;
  return matching;
}

std::optional<Formula> Conditions::IsAnalysed(const Owner& owner) {
  if (owner.compatible_with == nullptr || !version_.SkipsIncompatibleSelects()) return Logic::kTrue;
  std::vector<Formula> all;
  for (const Select& part : *owner.compatible_with) {
    const Matching* matching = Match(part);
    if (matching == nullptr) return std::nullopt;
    std::vector<Formula> ways;
    for (size_t i = 0; i < part.branches.size(); ++i) {
      std::vector<Formula> needs = {matching->chosen[i]};
      for (const std::string& label : part.branches[i].labels) {
        const Key& constraint = Resolve(label);
        if (constraint.state != Key::State::kKnown) return std::nullopt;
        needs.push_back(constraint.matches);
      }
      ways.push_back(logic_.And(std::move(needs)));
    }
    all.push_back(logic_.And({logic_.Or(std::move(ways)), logic_.Not(matching->ambiguous)}));
  }
  return logic_.And(std::move(all));
}

}  // namespace tfconfig::bazel
