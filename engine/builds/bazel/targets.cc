#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "engine/builds/bazel/definitions.h"
#include "engine/builds/bazel/package_builder.h"

namespace tfconfig::bazel {
namespace {

using starlark::Call;
using starlark::Type;
using starlark::Value;

// False if the value is not None or a dict of known text.
bool ReadPairs(Value dict, absl::FunctionRef<void(Value key, string_view value)> add) {
  if (dict.is(Type::kNone)) return true;
  if (!dict.is(Type::kDict)) return false;
  for (const starlark::Entry& entry : dict.as<starlark::Dict>().entries()) {
    if (!entry.key.is_text() || !entry.value.is_text()) return false;
    add(entry.key, entry.value.text());
  }
  return true;
}

Target::Kind ReadConfigSetting(const Call& call, ValueReader& reader, Target& target) {
  target.labels = reader.Labels(call.Named("constraint_values"));
  if (const Value visibility = call.Named("visibility"); visibility.is_sequence()) {
    target.visibility = reader.Labels(visibility);
  }
  const auto add_value = [&](Value key, string_view value) {
    target.values.emplace_back(reader.Text(key.text()), reader.Text(value));
  };
  const auto add_define = [&](Value key, string_view value) {
    target.values.emplace_back(reader.Text("define"),
                               reader.Text(absl::StrCat(key.text(), "=", value)));
  };
  const auto add_flag = [&](Value key, string_view value) {
    target.flag_values.emplace_back(reader.Label(key), reader.Text(value));
  };
  const bool is_known = ReadPairs(call.Named("values"), add_value) &&
                        ReadPairs(call.Named("define_values"), add_define) &&
                        ReadPairs(call.Named("flag_values"), add_flag);
  return is_known ? Target::Kind::kConfigSetting : Target::Kind::kUnknown;
}

Target::Kind ReadAlias(const Call& call, ValueReader& reader, Target& target) {
  const Value actual = call.Named("actual");
  if (PartsOf(actual).size() != 1) return Target::Kind::kUnknown;
  target.actual = reader.ReadPart(PartsOf(actual)[0], AttributeType::kLabel, true);
  return Target::Kind::kAlias;
}

Target::Kind ReadGroup(const Call& call, ValueReader& reader, Target& target) {
  target.labels = reader.Labels(call.Optional(1, "match_any"));
  if (!target.labels.empty()) return Target::Kind::kAnyGroup;
  target.labels = reader.Labels(call.Optional(2, "match_all"));
  return target.labels.empty() ? Target::Kind::kUnknown : Target::Kind::kAllGroup;
}

Target::Kind ReadBuildSetting(const RuleClass& rule, const Call& call, ValueReader& reader,
                              Target& target) {
  if (!rule.build_setting.is(Type::kTuple)) return Target::Kind::kUnknown;
  target.setting_type = std::string(rule.build_setting.items()[0].text());
  target.is_flag = TruthOf(rule.build_setting.items()[1]) == starlark::Truth::kTrue;
  const Value value = call.Named("build_setting_default");
  if (value.is(Type::kString)) {
    target.default_value = reader.Text(value.text());
  } else if (value.is(Type::kBool) || value.is(Type::kInt)) {
    target.default_value = absl::StrCat(value.number());
  } else {
    return Target::Kind::kUnknown;
  }
  const Value allowed = call.Named("values");
  if (allowed.is_unknown()) return Target::Kind::kUnknown;
  if (!allowed.is_sequence()) return Target::Kind::kBuildSetting;
  for (const Value item : allowed.items()) {
    if (!item.is(Type::kString)) return Target::Kind::kUnknown;
    target.allowed_values.push_back(reader.Text(item.text()));
  }
  return Target::Kind::kBuildSetting;
}

Target::Kind ReadOwnRule(const RuleClass& rule, const Call& call, ValueReader& reader,
                         Target& target) {
  if (!rule.build_setting.is(Type::kNone)) return ReadBuildSetting(rule, call, reader, target);
  // Few rules give a flag, and only those are worth running.
  if (!rule.implementation.is(Type::kFunction)) return Target::Kind::kOtherRule;
  const string_view source = TextOf(rule.implementation.as<starlark::Function>().syntax->at);
  call.heap.Spend(source.size() / 256);
  if (!absl::StrContains(source, kFeatureFlag)) return Target::Kind::kOtherRule;
  if (std::optional<std::string> constant = ConstantFlagOf(rule, call, reader)) {
    target.setting_type = "string";
    target.default_value = *std::move(constant);
  }
  return Target::Kind::kComputedFlag;
}

Target::Kind ReadPlatform(const Call& call, ValueReader& reader, Target& target) {
  target.labels = reader.Labels(call.Named("constraint_values"));
  for (const std::string& parent : reader.Labels(call.Named("parents"))) target.parent = parent;
  const Value flags = call.Named("flags");
  if (flags.is(Type::kNone)) return Target::Kind::kPlatform;
  if (!flags.Settled().is_sequence()) return Target::Kind::kUnknown;
  for (const Value flag : flags.items()) {
    if (!flag.is_text()) return Target::Kind::kUnknown;
    target.flags.push_back(reader.Text(flag.text()));
  }
  return Target::Kind::kPlatform;
}

Target::Kind Read(const RuleClass& rule, const Call& call, ValueReader& reader, Target& target) {
  const bool holds_label = rule.name == "label_flag" || rule.name == "label_setting";
  if (holds_label || !rule.build_setting.is(Type::kNone)) {
    const Value visibility = call.Named("visibility");
    if (visibility.is_sequence()) target.visibility = reader.Labels(visibility);
    if (visibility.is_unknown()) target.visibility = {""};
  }
  if (holds_label) {
    target.default_value = reader.Label(call.Named("build_setting_default"));
    target.is_flag = rule.name == "label_flag";
    return Target::Kind::kLabelFlag;
  }
  if (rule.origin == RuleClass::Origin::kUnknown) return Target::Kind::kUnknown;
  if (rule.origin == RuleClass::Origin::kStarlark) return ReadOwnRule(rule, call, reader, target);
  if (rule.name == "config_setting") return ReadConfigSetting(call, reader, target);
  if (rule.name == "alias") return ReadAlias(call, reader, target);
  if (rule.name == "config_setting_group") return ReadGroup(call, reader, target);
  if (rule.name == "constraint_setting") {
    target.labels = reader.Labels(call.Named("default_constraint_value"));
    target.parent = reader.Label(call.Named("refines_constraint_value"));
    return Target::Kind::kConstraintSetting;
  }
  if (rule.name == "constraint_value") {
    target.labels = {reader.Label(call.Named("constraint_setting"))};
    return Target::Kind::kConstraintValue;
  }
  if (rule.name == "platform") return ReadPlatform(call, reader, target);
  return Target::Kind::kOtherRule;
}

}  // namespace

void ReadTarget(const RuleClass& rule, const Call& call, ValueReader& reader, Target& target) {
  target.rule = std::string(rule.name);
  target.kind = Read(rule, call, reader, target);
}

}  // namespace tfconfig::bazel
