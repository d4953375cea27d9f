#include "engine/builds/bazel/flags.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "engine/base/caps.h"

namespace tfconfig::bazel {
namespace {

constexpr string_view kUnset = "\n";  // No flag can have this value.

struct NativeFlag {
  string_view name;
  Variable::Kind kind;
  string_view values;  // The default first. For kFlag, all of them.
};

constexpr string_view kBoolean = "false true";

// The options that conditions are known to test.
constexpr NativeFlag kNativeFlags[] = {
    {"cpu", Variable::Kind::kPlatform, kUnset},
    {"host_cpu", Variable::Kind::kPlatform, kUnset},
    {"compiler", Variable::Kind::kPlatform, kUnset},
    {"crosstool_top", Variable::Kind::kPlatform, "@bazel_tools//tools/cpp:toolchain"},
    {"apple_platform_type", Variable::Kind::kPlatform, "macos"},
    {"android_cpu", Variable::Kind::kPlatform, "armeabi-v7a"},
    {"ios_multi_cpus", Variable::Kind::kPlatform, kUnset},
    {"macos_cpus", Variable::Kind::kPlatform, kUnset},
    {"tvos_cpus", Variable::Kind::kPlatform, kUnset},
    {"visionos_cpus", Variable::Kind::kPlatform, kUnset},
    {"watchos_cpus", Variable::Kind::kPlatform, kUnset},
    {"compilation_mode", Variable::Kind::kFlag, "fastbuild dbg opt"},
    {"dynamic_mode", Variable::Kind::kFlag, "default fully off"},
    {"strip", Variable::Kind::kFlag, "sometimes always never"},
    {"stamp", Variable::Kind::kFlag, kBoolean},
    {"force_pic", Variable::Kind::kFlag, kBoolean},
    {"collect_code_coverage", Variable::Kind::kFlag, kBoolean},
    {"save_temps", Variable::Kind::kFlag, kBoolean},
    {"copt", Variable::Kind::kListItem},
    {"conlyopt", Variable::Kind::kListItem},
    {"cxxopt", Variable::Kind::kListItem},
    {"linkopt", Variable::Kind::kListItem},
    {"features", Variable::Kind::kListItem},
};

const NativeFlag* FindNative(string_view name) {
  const NativeFlag* found = std::ranges::find(kNativeFlags, name, &NativeFlag::name);
  return found == std::end(kNativeFlags) ? nullptr : found;
}

bool IsLabel(string_view name) {
  return absl::StartsWith(name, "//") || absl::StartsWith(name, "@");
}

// As Bazel's parser would read it, in one form.
std::optional<std::string> Normalised(string_view type, string_view value) {
  if (bool truth = false; type == "bool") {
    return absl::SimpleAtob(value, &truth) ? std::optional(truth ? "true" : "false") : std::nullopt;
  }
  if (int64_t number = 0; type == "int") {
    return absl::SimpleAtoi(value, &number) ? std::optional(absl::StrCat(number)) : std::nullopt;
  }
  return std::string(value);
}

}  // namespace

bool TakesSeparateValue(string_view name) {
  const NativeFlag* option = FindNative(name);
  return (option != nullptr && option->values != kBoolean) || name == "define" ||
         name == "platforms" || name == "host_platform" || name == "flag_alias" ||
         name == "build_tag_filters" || absl::EndsWith(name, "opt");
}

Flags::Flags(PackageSet& loaded, FlagLogic& logic, Setting setting)
    : loaded_(loaded), logic_(logic), setting_(std::move(setting)) {
  for (const auto& [name, flag] : loaded.repositories().flag_aliases) aliases_[name] = flag;
  for (const std::string& alias : setting_.aliases) {
    const std::pair<std::string, std::string> parts = absl::StrSplit(alias, '=');
    aliases_[parts.first] = parts.second;
  }
}

VariableId Flags::TagFilters() {
  return logic_.VariableNamed(Variable::Kind::kFixed, "build_tag_filters", "");
}

bool Flags::IsConstraint(VariableId variable) const {
  return logic_.variable(variable).kind == Variable::Kind::kPlatform &&
         IsLabel(logic_.variable(variable).name);
}

Binding Flags::Make(Variable::Kind kind, string_view name, string_view default_value,
                    string_view value) {
  const VariableId variable = logic_.VariableNamed(kind, name, default_value);
  return {variable, logic_.ValueNumber(variable, value)};
}

std::optional<Binding> Flags::Native(string_view option, string_view value) {
  if (option == "define") {
    const size_t equals = value.find('=');
    if (equals == string_view::npos) return std::nullopt;
    return Make(Variable::Kind::kDefine, value.substr(0, equals), kUnset, value.substr(equals + 1));
  }
  const NativeFlag* known = FindNative(option);
  if (known == nullptr) return std::nullopt;
  if (known->kind == Variable::Kind::kListItem) {
    return Make(Variable::Kind::kListItem, absl::StrCat(option, "=", value), kUnset, "");
  }
  if (known->kind == Variable::Kind::kPlatform) {
    return Make(Variable::Kind::kPlatform, option, known->values,
                option == "crosstool_top" ? LabelOf(value) : std::string(value));
  }
  const std::vector<string_view> values = absl::StrSplit(known->values, ' ');
  const std::string chosen =
      Normalised(known->values == kBoolean ? "bool" : "", absl::AsciiStrToLower(value))
          .value_or("");
  if (!Contains(values, chosen)) return std::nullopt;
  for (const string_view possible : values)
    Make(Variable::Kind::kFlag, option, values[0], possible);
  return logic_.Named(Make(Variable::Kind::kFlag, option, values[0], chosen));
}

void Flags::AddChainGap(const Target& target, string_view links) {
  loaded_.AddGap(
      {target.caller, absl::StrCat("what depends on this was not checked: the ", links,
                                   " form a cycle, or a chain of more than ", caps::kChain)});
}

std::string Flags::FollowAliases(std::string label) {
  for (size_t hops = 0;; ++hops) {
    const Target* target = loaded_.Find(label).target;
    if (target == nullptr || target->kind != Target::Kind::kAlias) break;
    const std::vector<Branch>& branches = target->actual.branches;
    if (branches.size() != 1 || branches[0].labels.size() != 1) break;
    if (hops == caps::kChain) {
      AddChainGap(*target, "aliases of a flag, a constraint or a platform");
      break;
    }
    label = branches[0].labels[0];
  }
  return label;
}

std::optional<Binding> Flags::OfAnotherKind(const std::string& name, const Target& flag,
                                            string_view value, const LabelParts& written_in) {
  if (!admits_guesses()) return std::nullopt;
  if (flag.kind == Target::Kind::kLabelFlag && !flag.default_value.empty()) {
    const LabelContext context{&loaded_.aliases(), written_in.repository, written_in.package};
    return logic_.Named(Make(flag.is_flag ? Variable::Kind::kFlag : Variable::Kind::kFixed, name,
                             flag.default_value, FullLabel(value, context)));
  }
  if (flag.kind == Target::Kind::kComputedFlag && !flag.setting_type.empty())
    return Make(Variable::Kind::kFixed, name, flag.default_value, value);
  // A helper of its implementation may be what gives the flag.
  if (flag.kind == Target::Kind::kComputedFlag || flag.rule == "rule")
    return Make(Variable::Kind::kComputed, name, kUnset, value);
  return std::nullopt;
}

std::optional<Binding> Flags::BuildSetting(const std::string& label, string_view value,
                                           const LabelParts& written_in) {
  // The C++ toolchain says which compiler it has.
  if (label == "@bazel_tools//tools/cpp:compiler" || label == "@rules_cc//cc/compiler:compiler") {
    return Make(Variable::Kind::kPlatform, "toolchain compiler", kUnset, value);
  }
  const std::string name = FollowAliases(label);
  const Target* flag = loaded_.Find(name).target;
  if (flag == nullptr || flag->kind == Target::Kind::kUnknown) return std::nullopt;
  if (flag->kind != Target::Kind::kBuildSetting)
    return OfAnotherKind(name, *flag, value, written_in);
  const std::optional<std::string> initial = Normalised(flag->setting_type, flag->default_value);
  const std::optional<std::string> chosen = Normalised(flag->setting_type, value);
  if (!initial || !chosen) return std::nullopt;
  const VariableId variable = logic_.VariableNamed(
      flag->is_flag ? Variable::Kind::kFlag : Variable::Kind::kFixed, name, *initial);
  if (flag->setting_type == "bool")
    logic_.ValueNumber(variable, *initial == "true" ? "false" : "true");
  if (!flag->allowed_values.empty() && logic_.variable(variable).allowed_count == SIZE_MAX) {
    for (const std::string& allowed : flag->allowed_values) logic_.ValueNumber(variable, allowed);
    logic_.variable(variable).allowed_count = logic_.variable(variable).values.size();
  }
  return logic_.Named({variable, logic_.ValueNumber(variable, *chosen)});
}

std::optional<Binding> Flags::Constraint(const std::string& label) {
  const std::string name = FollowAliases(label);
  const Target* value = loaded_.Find(name).target;
  if (value == nullptr || value->kind != Target::Kind::kConstraintValue) return std::nullopt;
  const std::string setting_name = FollowAliases(value->labels[0]);
  const Target* setting = loaded_.Find(setting_name).target;
  if (setting == nullptr || setting->kind != Target::Kind::kConstraintSetting) return std::nullopt;
  if (!setting->labels.empty() && setting->labels[0].empty()) return std::nullopt;
  return Make(Variable::Kind::kPlatform, setting_name,
              setting->labels.empty() ? std::string(kUnset) : FollowAliases(setting->labels[0]),
              name);
}

std::string Flags::RefinedBy(const std::string& label) {
  const std::optional<Binding> value = Constraint(label);
  if (!value || value->value == 0) return "";
  const std::string setting = logic_.variable(value->variable).name;
  return FollowAliases(loaded_.Find(setting).target->parent);
}

std::vector<const Target*> Flags::LineageOf(const std::string& platform) {
  std::vector<const Target*> lineage;
  for (std::string label = platform;; label = lineage.back()->parent) {
    const Target* target = loaded_.Find(FollowAliases(label)).target;
    if (target == nullptr || target->kind != Target::Kind::kPlatform) return {};
    if (lineage.size() > caps::kChain) {
      AddChainGap(*target, "parents of a platform");
      return {};
    }
    lineage.push_back(target);
    if (target->parent.empty()) return lineage;
  }
}

std::optional<Assignment> Flags::ConstraintsOf(const std::string& platform) {
  const std::vector<const Target*> lineage = LineageOf(platform);
  Assignment constraints;
  for (const Target* target : lineage) {
    for (const std::string& value : target->labels) {
      const std::optional<Binding> setting = Constraint(value);
      if (!setting) return std::nullopt;
      constraints.try_emplace(setting->variable, setting->value);
    }
  }
  return lineage.empty() ? std::nullopt : std::optional(constraints);
}

void Flags::ReadOption(string_view name, std::optional<string_view> value, FlagEffects& effects) {
  if (!value) {
    const bool is_negated = absl::ConsumePrefix(&name, "no");
    value = is_negated ? "false" : "true";
  }
  if (name == "config") effects.configs.emplace_back(*value);
  if (name == "extra_execution_platforms")
    effects.executor = LabelOf(value->substr(0, value->find(',')));
  if (name == "build_tag_filters" && admits_guesses())
    effects.values[TagFilters()] = logic_.ValueNumber(TagFilters(), *value);
  if (name == "cpu") effects.cpu = std::string(*value);
  if (name == "platforms") effects.platform = value->empty() ? "" : LabelOf(*value);
  const std::optional<Binding> setting =
      IsLabel(name) ? BuildSetting(LabelOf(name), *value) : Native(name, *value);
  if (setting) effects.values[setting->variable] = setting->value;
}

FlagEffects Flags::ReadArguments(const std::vector<std::string>& arguments) {
  constexpr size_t kStepsPerFlag = 20;
  logic_.budget().Spend(kStepsPerFlag * arguments.size());
  FlagEffects effects;
  absl::flat_hash_map<string_view, string_view> own_aliases;
  const auto alias_of = [&](string_view name) -> string_view {
    if (const auto own = own_aliases.find(name); own != own_aliases.end()) return own->second;
    const auto common = aliases_.find(name);
    return common != aliases_.end() ? string_view(common->second) : string_view();
  };
  for (size_t i = 0; i < arguments.size(); ++i) {
    string_view argument = arguments[i];
    if (argument == "-c") argument = "--compilation_mode";
    if (!absl::ConsumePrefix(&argument, "--")) continue;
    string_view name = argument.substr(0, argument.find('='));
    std::optional<string_view> value;
    if (name.size() < argument.size()) {
      value = argument.substr(name.size() + 1);
    } else if (TakesSeparateValue(name) && i + 1 < arguments.size()) {
      value = arguments[++i];
    }
    if (name == "host_platform" && value) effects.host_platform = LabelOf(*value);
    if (name == "flag_alias" && value) {
      own_aliases.insert(std::pair<string_view, string_view>(absl::StrSplit(*value, '=')));
    }
    if (!value && absl::StartsWith(name, "no") && !alias_of(name.substr(2)).empty()) {
      name.remove_prefix(2);
      value = "false";
    }
    ReadOption(alias_of(name).empty() ? name : alias_of(name), value, effects);
  }
  return effects;
}

// A platform brings its own flags, or else those of its mapping. Without one, flags choose it.
void Flags::ApplyPlatform(FlagEffects& effects) {
  if (effects.platform.empty()) {
    for (const PlatformMappings::Entry& entry : setting_.mappings.to_platforms) {
      const Assignment wanted = ReadArguments(entry.flags).values;
      const auto holds = [&](const auto& one) {
        return ValueIn(effects.values, one.first) == one.second;
      };
      if (wanted.size() != entry.flags.size() || !std::ranges::all_of(wanted, holds)) continue;
      if (ConstraintsOf(LabelOf(entry.platform))) effects.platform = LabelOf(entry.platform);
      break;
    }
    return;
  }
  std::vector<std::string> flags;
  for (const Target* target : LineageOf(effects.platform))
    flags.insert(flags.begin(), target->flags.begin(), target->flags.end());
  logic_.budget().Spend(setting_.mappings.to_flags.size());
  for (const PlatformMappings::Entry& entry : setting_.mappings.to_flags) {
    if (flags.empty() && LabelOf(entry.platform) == effects.platform) flags = entry.flags;
  }
  const FlagEffects own = ReadArguments(flags);
  if (!own.cpu.empty()) effects.cpu = own.cpu;
  for (const auto& [variable, value] : own.values) {
    effects.values[variable] = value;
    effects.forced.push_back(variable);
  }
}

FlagEffects Flags::Read(const std::vector<std::string>& arguments) {
  FlagEffects effects = ReadArguments(arguments);
  ApplyPlatform(effects);
  if (effects.platform.empty()) effects.platform = effects.host_platform;
  return effects;
}

std::string Flags::FlagFor(const Binding& setting) const {
  const Variable& variable = logic_.variable(setting.variable);
  if (variable.kind == Variable::Kind::kListItem) return absl::StrCat("--", variable.name);
  return absl::StrCat(variable.kind == Variable::Kind::kDefine ? "--define=" : "--", variable.name,
                      "=", variable.values[setting.value]);
}

}  // namespace tfconfig::bazel
