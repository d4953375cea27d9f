#include "absl/strings/str_cat.h"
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

Target::Kind Read(const RuleClass& rule, const Call& call, ValueReader& reader, Target& target) {
  if (rule.name == "label_flag")
    target.default_value = reader.Label(call.Named("build_setting_default"));
  if (rule.name == "label_flag" || !rule.build_setting.is(Type::kNone)) {
    const Value visibility = call.Named("visibility");
    if (visibility.is_sequence()) target.visibility = reader.Labels(visibility);
    if (visibility.is_unknown()) target.visibility = {""};
  }
  if (rule.origin == RuleClass::Origin::kUnknown || rule.name == "label_flag" ||
      rule.name == "label_setting") {
    return Target::Kind::kUnknown;
  }
  if (rule.origin == RuleClass::Origin::kStarlark) {
    return rule.build_setting.is(Type::kNone) ? Target::Kind::kOtherRule
                                              : ReadBuildSetting(rule, call, reader, target);
  }
  if (rule.name == "config_setting") return ReadConfigSetting(call, reader, target);
  if (rule.name == "alias") return ReadAlias(call, reader, target);
  if (rule.name == "config_setting_group") return ReadGroup(call, reader, target);
  if (rule.name == "constraint_setting") {
    target.labels = reader.Labels(call.Named("default_constraint_value"));
    return Target::Kind::kConstraintSetting;
  }
  if (rule.name == "constraint_value") {
    target.labels = {reader.Label(call.Named("constraint_setting"))};
    return Target::Kind::kConstraintValue;
  }
  if (rule.name == "platform") {
    target.labels = reader.Labels(call.Named("constraint_values"));
    for (const std::string& parent : reader.Labels(call.Named("parents"))) target.parent = parent;
    return Target::Kind::kPlatform;
  }
  return Target::Kind::kOtherRule;
}

}  // namespace

void ReadTarget(const RuleClass& rule, const Call& call, ValueReader& reader, Target& target) {
  target.rule = std::string(rule.name);
  target.kind = Read(rule, call, reader, target);
}

}  // namespace tfconfig::bazel
