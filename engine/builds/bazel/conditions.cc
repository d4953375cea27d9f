// What a label means as a key. matching.cc has the rest of the class.
#include "engine/builds/bazel/conditions.h"

#include "absl/strings/str_cat.h"

namespace tfconfig::bazel {

// Members are read before their owner, without recursion, so a chain may have any length.
const Key& Conditions::Resolve(const std::string& label) {
  if (const auto known = keys_.find(label); known != keys_.end()) return known->second;
  std::vector<Reading> path;
  const auto enter = [&](const std::string& next) {
    // A key is unknown until it has been read, which also ends a cycle of aliases.
    const auto [entry, is_new] = keys_.try_emplace(next);
    if (!is_new) return;
    const PackageSet::Lookup found = loaded_.Find(next);
    if (found.is_missing) entry->second.state = Key::State::kMissing;
    if (found.target != nullptr) path.push_back({next, found.target});
  };
  for (enter(label); !path.empty();) {
    if (const std::string* member = NextMember(path.back())) {
      enter(*member);
      continue;
    }
    try {
      Key key = Read(path.back().label, *path.back().target);
      keys_[path.back().label] = std::move(key);
    } catch (const PastCap&) {
      NoteTooLarge(path.back().target->caller);
    }
    path.pop_back();
  }
  return keys_[label];
}

void Conditions::Define(const std::string& label, std::vector<Way> ways, bool has_select) {
  Key key{.state = Key::State::kKnown, .has_select = has_select};
  OutcomeIndex index;
  for (Way& way : ways)
    AddOutcomes(key, index, Leaf(way.first, std::move(way.second)), Logic::kTrue);
  keys_[label] = std::move(key);
}

// In the order in which Read asks for them: of an alias first the keys, and then, if those are
// known, what it leads to.
const std::string* Conditions::NextMember(Reading& reading) const {
  const Target& target = *reading.target;
  if (target.kind == Target::Kind::kAnyGroup || target.kind == Target::Kind::kAllGroup) {
    return reading.next < target.labels.size() ? &target.labels[reading.next++] : nullptr;
  }
  if (target.kind != Target::Kind::kAlias) return nullptr;
  const std::vector<Branch>& branches = target.actual.branches;
  if (reading.next < branches.size()) return &branches[reading.next++].key;
  const auto is_known = [&](const Branch& branch) {
    return branch.key == kDefaultCondition || keys_.at(branch.key).state == Key::State::kKnown;
  };
  const size_t index = reading.next++ - branches.size();
  if (index == branches.size() || (index == 0 && !std::ranges::all_of(branches, is_known)))
    return nullptr;
  return branches[index].labels.size() == 1 ? branches[index].labels.data() : nullptr;
}

// A step combines two conditions. A few for each use are free, so that the cap is only on what
// grows faster than the workspace.
void Conditions::Spend(size_t steps) {
  constexpr size_t kFreeSteps = 20;
  if (steps > kFreeSteps) budget_.Spend(steps);
}

void Conditions::NoteTooLarge(const Span& at) {
  loaded_.AddGap({at, absl::StrCat("this was not checked, nor any later large condition: the "
                                   "conditions combine in more than ",
                                   caps::kCombinations, " ways")});
}

Key Conditions::Read(const std::string& label, const Target& target) {
  if (!target.absent_repository.empty()) loaded_.NoteAbsent(target.absent_repository);
  if (target.is_guess && !options_.admits_guesses()) return {};
  switch (target.kind) {
    case Target::Kind::kUnknown:
    case Target::Kind::kLabelFlag: return {};
    case Target::Kind::kConfigSetting:
      return target.alternative == nullptr ? ReadSetting(label, target)
                                           : ReadEitherSetting(label, target);
    case Target::Kind::kAlias: return ReadAlias(label, target);
    case Target::Kind::kAnyGroup:
    case Target::Kind::kAllGroup: return ReadGroup(label, target);
    case Target::Kind::kConstraintValue: {
      // It demands nothing, so any config_setting that matches too is more specialized.
      const std::optional<Binding> setting = options_.Constraint(label);
      return setting ? Leaf(logic_.Is(*setting), {}) : Key();
    }
    default: return {Key::State::kNotACondition};
  }
}

Key Conditions::Leaf(Formula matches, std::set<std::string> demands) {
  return {
      Key::State::kKnown, matches, {{matches, &*demand_sets_.insert(std::move(demands)).first}}};
}

// Values are parsed to see whether they match, but compared as text to see which key is narrower.
Key Conditions::ReadSetting(const std::string& label, const Target& target) {
  Key unknown;
  bool is_known = true;
  std::vector<Formula> all;
  std::set<std::string> demands;
  const auto require = [&](const std::optional<Binding>& setting, const std::string& member) {
    if (setting) return all.push_back(logic_.Is(*setting));
    is_known = false;
    if (!loaded_.Find(member).is_missing) return;
    broken_members_.push_back({&target, label, member});
    unknown.is_broken_inside = true;
  };
  for (const auto& [option, value] : target.values) {
    require(options_.Native(option, value), "");
    demands.insert(absl::StrCat(option, "=", value));
  }
  for (const auto& [flag, value] : target.flag_values) {
    require(options_.BuildSetting(flag, value, SplitLabel(label)), flag);
    demands.insert(absl::StrCat(flag, "=", value));
  }
  for (const std::string& constraint : target.labels) {
    require(options_.Constraint(constraint), constraint);
    if (!version_.SpecializesOnConstraints()) continue;
    demands.insert(version_.ResolvesConstraintAliases() ? options_.FollowAliases(constraint)
                                                        : constraint);
    std::string refined = options_.RefinedBy(constraint);
    while (!refined.empty() && demands.insert(refined).second)
      refined = options_.RefinedBy(refined);
  }
  return is_known && !all.empty() ? Leaf(logic_.And(all), std::move(demands)) : unknown;
}

// Which of two arms declared it is not known, but it is the same for all that those arms declare.
Key Conditions::ReadEitherSetting(const std::string& label, const Target& target) {
  Key first = ReadSetting(label, target);
  const Key second = ReadSetting(label, *target.alternative);
  if (first.state != Key::State::kKnown || second.state != Key::State::kKnown) return {};
  if (first.matches == second.matches && first.outcomes[0].demands == second.outcomes[0].demands)
    return first;
  const VariableId arm =
      logic_.VariableNamed(Variable::Kind::kComputed,
                           absl::StrCat(target.at.file->name(), ":", target.at.begin), "first");
  logic_.variable(arm).is_internal = true;
  const Formula is_second = logic_.Is({arm, logic_.ValueNumber(arm, "second")});
  Key key{Key::State::kKnown};
  OutcomeIndex index;
  AddOutcomes(key, index, first, logic_.Not(is_second));
  AddOutcomes(key, index, second, is_second);
  return key;
}

const Key* Conditions::Member(const std::string& label, const std::string& owner_label,
                              const Target& owner, Key& owner_key) {
  const Key& member = Resolve(label);
  if (member.state == Key::State::kKnown) {
    owner_key.has_select |= member.has_select;
    return &member;
  }
  owner_key.state = Key::State::kUnknown;
  owner_key.is_broken_inside |= member.is_broken_inside || member.state != Key::State::kUnknown;
  if (member.state != Key::State::kUnknown) broken_members_.push_back({&owner, owner_label, label});
  return nullptr;
}

void Conditions::AddOutcomes(Key& key, OutcomeIndex& index, const Key& member, Formula when) {
  key.matches = logic_.Or({key.matches, logic_.And({when, member.matches})});
  for (const Key::Outcome& outcome : member.outcomes) {
    const auto [entry, is_new] = index.try_emplace(outcome.demands, key.outcomes.size());
    if (is_new) key.outcomes.push_back({Logic::kFalse, outcome.demands});
    Formula& holds = key.outcomes[entry->second].when;
    holds = logic_.Or({holds, logic_.And({when, outcome.when})});
  }
}

Key Conditions::ReadAlias(const std::string& label, const Target& target) {
  const Matching* matching = Match(target.actual);
  if (matching == nullptr) return {};
  Key key{.state = Key::State::kKnown, .has_select = target.actual.branches.size() > 1};
  OutcomeIndex index;
  for (size_t i = 0; i < target.actual.branches.size(); ++i) {
    const std::vector<std::string>& actual = target.actual.branches[i].labels;
    if (actual.size() != 1) return {};
    if (const Key* member = Member(actual[0], label, target, key)) {
      Spend(member->outcomes.size());
      AddOutcomes(key, index, *member, matching->chosen[i]);
    }
  }
  return key;
}

// Skylib builds a group from aliases: any-of leads to its first true member, all-of to its last.
Key Conditions::ReadGroup(const std::string& label, const Target& target) {
  std::vector<std::string> members = target.labels;
  const bool has_default = std::erase(members, kDefaultCondition) > 0;
  // One that is always true leads to a setting on --stamp.
  if (members.empty() || (has_default && target.kind == Target::Kind::kAnyGroup))
    return Leaf(Logic::kTrue, {"stamp=0"});
  Key key{Key::State::kKnown};
  OutcomeIndex index;
  std::vector<Formula> earlier;
  for (const std::string& name : members) {
    const Key* member = Member(name, label, target, key);
    if (member == nullptr) continue;
    Spend(member->outcomes.size());
    if (target.kind == Target::Kind::kAnyGroup) {
      AddOutcomes(key, index, *member, logic_.Not(key.matches));
    } else if (&name == &members.back()) {
      AddOutcomes(key, index, *member, logic_.And(earlier));
    }
    earlier.push_back(member->matches);
  }
  if (target.kind == Target::Kind::kAnyGroup) key.matches = logic_.Or(earlier);
  return key;
}

}  // namespace tfconfig::bazel
