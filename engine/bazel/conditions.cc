// What a label means as a key. matching.cc has the rest of the class.
#include "engine/bazel/conditions.h"

#include "absl/strings/str_cat.h"

namespace tfconfig::bazel {
namespace {

constexpr int kMaxDepth = 1000;

}  // namespace

const Key& Conditions::Resolve(const std::string& label) {
  // A key is unknown until it has been read, which also ends a cycle of aliases.
  const auto [entry, is_new] = keys_.try_emplace(label);
  Key& key = entry->second;
  if (!is_new || depth_ == kMaxDepth) return key;
  const Workspace::Lookup found = workspace_.Find(label);
  if (found.is_missing) key.state = Key::State::kMissing;
  if (found.target == nullptr) return key;
  ++depth_;
  key = Read(label, *found.target);
  --depth_;
  return key;
}

Key Conditions::Read(const std::string& label, const Target& target) {
  switch (target.kind) {
    case Target::Kind::kUnknown: return {};
    case Target::Kind::kConfigSetting: return ReadSetting(label, target);
    case Target::Kind::kAlias: return ReadAlias(label, target);
    case Target::Kind::kAnyGroup:
    case Target::Kind::kAllGroup: return ReadGroup(label, target);
    case Target::Kind::kConstraintValue: {
      // It demands nothing, so any config_setting that matches too is more specialized.
      const std::optional<Setting> setting = options_.Constraint(label);
      return setting ? Leaf(logic_.Is(setting->variable, setting->value), {}) : Key();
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
  const auto require = [&](const std::optional<Setting>& setting, const std::string& member) {
    if (setting) return all.push_back(logic_.Is(setting->variable, setting->value));
    is_known = false;
    if (!workspace_.Find(member).is_missing) return;
    broken_members_.push_back({&target, label, member});
    unknown.is_broken_inside = true;
  };
  for (const auto& [option, value] : target.values) {
    require(options_.Native(option, value), "");
    demands.insert(absl::StrCat(option, "=", value));
  }
  for (const auto& [flag, value] : target.flag_values) {
    require(options_.BuildSetting(flag, value), flag);
    demands.insert(absl::StrCat(flag, "=", value));
  }
  for (const std::string& constraint : target.labels) {
    require(options_.Constraint(constraint), constraint);
    if (!version_.SpecializesOnConstraints()) continue;
    demands.insert(version_.ResolvesConstraintAliases() ? options_.FollowAliases(constraint)
                                                        : constraint);
  }
  return is_known && !all.empty() ? Leaf(logic_.And(all), std::move(demands)) : unknown;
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

void Conditions::AddOutcomes(Key& key, const Key& member, Formula when) {
  key.matches = logic_.Or({key.matches, logic_.And({when, member.matches})});
  for (const Key::Outcome& outcome : member.outcomes) {
    const Formula holds = logic_.And({when, outcome.when});
    const auto same = std::ranges::find(key.outcomes, outcome.demands, &Key::Outcome::demands);
    if (same == key.outcomes.end()) {
      key.outcomes.push_back({holds, outcome.demands});
    } else {
      same->when = logic_.Or({same->when, holds});
    }
  }
}

Key Conditions::ReadAlias(const std::string& label, const Target& target) {
  const Matching* matching = Match(target.actual);
  if (matching == nullptr) return {};
  Key key{.state = Key::State::kKnown, .has_select = target.actual.branches.size() > 1};
  for (size_t i = 0; i < target.actual.branches.size(); ++i) {
    const std::vector<std::string>& actual = target.actual.branches[i].labels;
    if (actual.size() != 1) return {};
    if (const Key* member = Member(actual[0], label, target, key)) {
      AddOutcomes(key, *member, matching->chosen[i]);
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
  std::vector<Formula> earlier;
  for (const std::string& name : members) {
    const Key* member = Member(name, label, target, key);
    if (member == nullptr) continue;
    if (target.kind == Target::Kind::kAnyGroup) {
      AddOutcomes(key, *member, logic_.Not(key.matches));
    } else if (&name == &members.back()) {
      AddOutcomes(key, *member, logic_.And(earlier));
    }
    earlier.push_back(member->matches);
  }
  if (target.kind == Target::Kind::kAnyGroup) key.matches = logic_.Or(earlier);
  return key;
}

}  // namespace tfconfig::bazel
