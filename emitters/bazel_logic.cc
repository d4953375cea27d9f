#include "emitters/bazel_logic.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "engine/base/quoting.h"
#include "engine/solver/meaning.h"

namespace tfconfig {
namespace {

using Kind = Condition::Kind;

constexpr size_t kMaxHelperName = 60;

// A dict may not hold a key twice.
std::vector<std::string> WithoutRepeats(const std::vector<std::string>& keys) {
  absl::flat_hash_set<string_view> seen;
  std::vector<std::string> unique;
  for (const std::string& key : keys) {
    if (seen.insert(key).second) unique.push_back(key);
  }
  return unique;
}

std::string TargetNameOf(string_view label) {
  return std::string(label.substr(label.find_last_of(":/") + 1));
}

}  // namespace

BazelLogic::BazelLogic(const EmitContext& context)
    : catalogue_(context.catalogue),
      allows_equal_matches_(context.bazel_version.AllowsEqualMatches()) {
  names_.emplace(kCheckTarget);
  const auto reserve_names = [&](const auto& named) {
    const FeatureNames& names = named.names;
    names_.insert({names.on.setting, names.off.setting, names.condition, names.flag});
  };
  for (const Feature& feature : catalogue_.features) {
    reserve_names(feature);
    std::ranges::for_each(feature.former_names, reserve_names);
  }
  std::ranges::for_each(catalogue_.retired, reserve_names);
  const auto reserve = [&](const auto& entry) {
    const std::string key = KeyOfExisting(entry.setting);
    if (key[0] == ':') names_.insert(key.substr(1));
  };
  std::ranges::for_each(catalogue_.platforms.systems, reserve);
  std::ranges::for_each(catalogue_.platforms.cpus, reserve);
  std::ranges::for_each(catalogue_.platforms.rows, reserve);

  // Bazel has no constants, but exactly one of these two settings matches. Unlike a bare
  // constraint_value, neither silently loses to another key of a user's select().
  const std::string stamped = Setting("tfconfig_stamp", "    values = {\"stamp\": \"1\"},\n");
  const std::string unstamped = Setting("tfconfig_no_stamp", "    values = {\"stamp\": \"0\"},\n");
  always_ = Branch("tfconfig_true", {stamped}, stamped, unstamped);
  never_ = Branch("tfconfig_false", {stamped}, unstamped, stamped);
}

std::string BazelLogic::Key(const Condition& condition) {
  return KeyOfSimple(Simplified(condition));
}

std::vector<std::string> BazelLogic::ReasonsToBeOff(FeatureId id) {
  const Feature& feature = catalogue_.features[id];
  std::vector<std::string> keys = {":" + feature.names.off.setting};
  if (feature.default_on.condition != Constant(true)) {
    std::vector<std::string> wishes = {":" + feature.names.on.setting};
    if (feature.default_on.condition != Constant(false)) {
      wishes.push_back(Key(feature.default_on.condition));
    }
    keys.push_back(Branch(feature.name + "_not_wanted", wishes, never_, always_));
  }
  for (const Demand& limit : LimitsOf(catalogue_, id)) {
    const Condition broken = Simplified(Broken(catalogue_, limit));
    for (std::string& key :
         KeysOf(broken.kind == Kind::kOr ? broken.operands : std::vector{broken})) {
      keys.push_back(std::move(key));
    }
  }
  return WithoutRepeats(keys);
}

std::string BazelLogic::KeyOfSimple(const Condition& condition) {
  const PlatformTable& table = catalogue_.platforms;
  switch (condition.kind) {
    case Kind::kFeature: return ":" + catalogue_.features[condition.id].names.condition;
    case Kind::kSwitchedOn: return ":" + catalogue_.features[condition.id].names.on.setting;
    case Kind::kOs: return KeyOfPart(table.systems, condition.id);
    case Kind::kCpu: return KeyOfPart(table.cpus, condition.id);
    case Kind::kRow: return KeyOfRow(table.rows[condition.id]);
    case Kind::kAnd: return KeyOfAll(condition);
    case Kind::kNot:
    case Kind::kOr: break;
    default: return KeyOf(condition.kind == Kind::kTrue);
  }
  const bool is_negated = condition.kind == Kind::kNot;
  const Condition& inner = is_negated ? condition.operands[0] : condition;
  const std::vector<std::string> keys =
      KeysOf(inner.kind == Kind::kOr ? inner.operands : condition.operands);
  return Branch(NameFor(condition), keys, KeyOf(!is_negated), KeyOf(is_negated));
}

std::vector<std::string> BazelLogic::KeysOf(const std::vector<Condition>& conditions) {
  std::vector<std::string> keys;
  keys.reserve(conditions.size());
  for (const Condition& condition : conditions) keys.push_back(KeyOfSimple(condition));
  return keys;
}

std::string BazelLogic::KeyOfAll(const Condition& conjunction) {
  std::vector<Condition> wanted;
  std::vector<Condition> unwanted;
  for (const Condition& operand : conjunction.operands) {
    if (operand.kind == Kind::kNot) {
      unwanted.push_back(operand.operands[0]);
    } else {
      wanted.push_back(operand);
    }
  }
  const std::string name = NameFor(conjunction);
  std::vector<std::string> keys = KeysOf(wanted);
  std::string all = keys.empty() ? always_ : keys.back();
  for (size_t rest = keys.size(); rest > 1; --rest) {
    const bool is_whole = rest == 2 && unwanted.empty();
    all = Branch(is_whole ? name : absl::StrCat(name, "_part"), {keys[rest - 2]}, all, never_);
  }
  return unwanted.empty() ? all : Branch(name, KeysOf(unwanted), never_, all);
}

std::string BazelLogic::KeyOfPart(const std::vector<PlatformPart>& parts, int index) {
  const PlatformPart& part = parts[index];
  if (!part.setting.empty()) return KeyOfExisting(part.setting);
  // An existing setting may follow --cpu, which leaves the host's constraints in place.
  std::vector<std::string> rivals;
  for (const PlatformPart& other : parts) {
    if (!other.setting.empty()) rivals.push_back(KeyOfExisting(other.setting));
  }
  const bool is_plain = rivals.empty() && part.constraints.size() == 1;
  std::vector<std::string> keys;
  keys.reserve(part.constraints.size());
  for (const std::string& label : part.constraints) {
    keys.push_back(
        Setting(is_plain ? part.name : "constraint_" + TargetNameOf(label),
                absl::StrCat("    constraint_values = [", StringLiteral(label), "],\n")));
  }
  if (is_plain) return keys[0];
  if (rivals.empty()) return Branch(part.name, keys, always_, never_);
  return Branch(part.name, rivals, never_,
                Branch(part.name + "_constraints", keys, always_, never_));
}

std::string BazelLogic::KeyOfRow(const PlatformRow& row) {
  if (!row.setting.empty()) return KeyOfExisting(row.setting);
  const std::string os = KeyOfPart(catalogue_.platforms.systems, row.platform.os);
  const std::string cpu = KeyOfPart(catalogue_.platforms.cpus, row.platform.cpu);
  return Branch(row.name, {os}, cpu, never_);
}

std::string BazelLogic::KeyOfExisting(const std::string& label) const {
  string_view rest = label;
  if (!absl::ConsumePrefix(&rest, "//" + catalogue_.package)) return label;
  if (rest.empty()) return ":" + TargetNameOf(label);
  return rest[0] == ':' ? std::string(rest) : label;
}

std::string BazelLogic::Setting(string_view wanted_name, const std::string& attributes) {
  std::string& key = keys_by_definition_[attributes];
  if (key.empty()) {
    key = ":" + FreeName(wanted_name);
    Define("config_setting", key.substr(1), attributes);
  }
  return key;
}

std::string BazelLogic::Branch(string_view wanted_name, const std::vector<std::string>& keys,
                               const std::string& then, const std::string& otherwise) {
  if (keys.empty()) return otherwise;
  if (keys.size() == 1 && then == always_ && otherwise == never_) return keys[0];
  const std::string definition =
      absl::StrCat(absl::StrJoin(keys, "\n"), "\t", then, "\t", otherwise);
  if (const auto found = keys_by_definition_.find(definition); found != keys_by_definition_.end()) {
    return found->second;
  }
  const std::string name = FreeName(wanted_name);
  DefineBranch(name, keys, then, otherwise);
  return keys_by_definition_[definition] = ":" + name;
}

void BazelLogic::DefineBranch(const std::string& name, const std::vector<std::string>& keys,
                              const std::string& then, std::string otherwise) {
  std::vector<std::string> own = WithoutRepeats(keys);
  // Old releases allow one match only, so there each key gets a select of its own.
  for (; !allows_equal_matches_ && own.size() > 1; own.pop_back()) {
    otherwise = Branch(absl::StrCat(name, "_step", own.size()), {own.back()}, then, otherwise);
  }
  std::string attributes = "    actual = select({\n";
  for (const std::string& key : own) {
    absl::StrAppend(&attributes, "        ", StringLiteral(key), ": ", StringLiteral(then), ",\n");
  }
  absl::StrAppend(&attributes, "        \"//conditions:default\": ", StringLiteral(otherwise),
                  ",\n    }),\n");
  Define("alias", name, attributes);
}

void BazelLogic::Define(string_view rule, string_view name, string_view attributes) {
  absl::StrAppend(&text_, "\n", rule, "(\n    name = \"", name, "\",\n", attributes,
                  "    visibility = [\"//visibility:public\"],\n)\n");
}

std::string BazelLogic::FreeName(string_view wanted) {
  std::string stem(wanted.substr(0, kMaxHelperName));
  std::ranges::replace_if(
      stem, [](char c) { return !absl::ascii_isalnum(c) && c != '-'; }, '_');
  std::string name = stem;
  while (!names_.insert(name).second) name = absl::StrCat(stem, "_", 2 + repeats_[stem]++);
  return name;
}

std::string BazelLogic::TakeText() { return std::exchange(text_, ""); }

std::string BazelLogic::NameFor(const Condition& condition) const {
  if (condition.kind == Kind::kNot && condition.operands[0].kind == Kind::kOr) {
    return absl::StrReplaceAll("neither_" + NameFor(condition.operands[0]), {{"_or_", "_nor_"}});
  }
  return absl::StrReplaceAll(catalogue_.TextOf(condition), {{"(", ""}, {")", ""}, {" ", "_"}});
}

}  // namespace tfconfig
