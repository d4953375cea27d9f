#include "engine/builds/bazel/globals.h"

#include "absl/strings/match.h"
#include "absl/strings/strip.h"
#include "engine/builds/bazel/definitions.h"
#include "engine/syntax/starlark/builtins.h"

namespace tfconfig::bazel {
namespace {

using starlark::Builtin;
using starlark::Call;
using starlark::Heap;
using starlark::Namespace;
using starlark::Strict;
using starlark::Type;
using starlark::Value;

Value Ignore(const Call& /*call*/) { return Value::None(); }
Value NotModelled(const Call& /*call*/) { return {}; }

// `self` is the tuple of a RuleClass's fields, from `name` on.
template <RuleClass::Origin kOrigin>
Value CallRule(const Call& call) {
  const std::span<const Value> fields = call.self.items();
  if (PackageBuilder* builder = EnvironmentOf(call).builder) {
    builder->AddRule({kOrigin, fields[0].text(), fields[1], fields[2], fields[3], fields[4],
                      fields[5].number() != 0},
                     call);
  }
  return Value::None();
}

Value CallNativeRule(const Call& call) {
  if (call.heap.guess() == 0)
    EnvironmentOf(call).UseNativeRule(call.self.items()[0].text(), call.at);
  return CallRule<RuleClass::Origin::kBuiltIn>(call);
}

Value NewRule(Heap& heap, const RuleClass& rule, Value (*call)(const Call&)) {
  const Value fields =
      heap.NewList({{Value::String(rule.name), rule.attributes, rule.build_setting, rule.cfg,
                     rule.implementation, Value::Bool(rule.has_implicit_outputs)}},
                   Type::kTuple);
  return heap.NewBuiltin({rule.name, call, fields});
}

Value NewBuiltInRule(Heap& heap, string_view name,
                     Value (*call)(const Call&) = CallRule<RuleClass::Origin::kBuiltIn>) {
  return NewRule(heap, {.name = name, .build_setting = Value::None(), .cfg = Value::None()}, call);
}

Value DefineRule(const Call& call) {
  // An initializer may rewrite the attributes, as a macro does.
  if (!call.Named("initializer").is(Type::kNone)) return {};
  const Value cfg = call.has_unknown_rest ? Value() : call.Named("cfg");
  return NewRule(
      call.heap,
      {.name = "rule",
       .attributes = call.Named("attrs"),
       .build_setting = call.Named("build_setting"),
       .cfg = cfg,
       .implementation = call.Optional(0, "implementation"),
       .has_implicit_outputs = call.has_unknown_rest || !call.Named("outputs").is(Type::kNone)},
      CallRule<RuleClass::Origin::kStarlark>);
}

Value SettingType(const Call& call) {
  if (absl::EndsWith(call.self.text(), "_list") || absl::EndsWith(call.self.text(), "_set") ||
      TruthOf(call.Named("allow_multiple")) != starlark::Truth::kFalse) {
    return {};
  }
  return call.heap.NewList({{call.self, call.Named("flag")}}, Type::kTuple);
}

Value LabelIn(const Call& call, const LabelContext& context) {
  const Value text = call.Required(0, "input");
  if (text.is(Type::kLabel)) return text;
  return Value::Label(call.heap.NewString(FullLabel(call.Text(0, "input"), context)).text());
}

Value MakeLabel(const Call& call) {
  const starlark::Module& module = *call.evaluator.frame().module;
  return LabelIn(call, {EnvironmentOf(call).aliases, module.repository, module.package});
}

// Makes `kRun` a function of the package being built, which is unknown elsewhere.
template <Value (*kRun)(const Call&, const LabelContext&)>
Value OfPackage(const Call& call) {
  const PackageBuilder* builder = EnvironmentOf(call).builder;
  return builder == nullptr || call.HasUnknownArgument() ? Value() : kRun(call, builder->context());
}

Value PackageName(const Call& call, const LabelContext& context) {
  return call.heap.NewString(context.package);
}

Value RepositoryName(const Call& call, const LabelContext& context) {
  return call.heap.NewString("@", context.repository);
}

Value ReadPackageDefaults(const Call& call) {
  if (PackageBuilder* builder = EnvironmentOf(call).builder) builder->SetDefaults(call);
  return Value::None();
}

// With one path.
size_t StepsToMatch(Value pattern) {
  return absl::StrContains(pattern.text(), '*') ? 10 + pattern.text().size() / 4 : 1;
}

void NoteEmptyGlob(const Call& call, string_view pattern) {
  PackageBuilder* builder = EnvironmentOf(call).builder;
  const Value allows = call.Optional(3, "allow_empty");
  if (builder == nullptr || call.heap.guess() != 0 || TruthOf(allows) != starlark::Truth::kFalse)
    return;
  call.heap.SpendOnCopy(sizeof(EmptyGlob) + pattern.size());
  builder->package().empty_globs.push_back({std::string(pattern), call.at,
                                            call.evaluator.outermost_call(call),
                                            !allows.is(Type::kNone)});
}

Value Glob(const Call& call) {
  const BazelEnvironment& environment = EnvironmentOf(call);
  const Value none = call.heap.NewList();
  const Value include = call.Optional(0, "include", none);
  const Value exclude = call.Optional(1, "exclude", none);
  if (environment.tree == nullptr || !include.is_sequence() || !exclude.is_sequence()) return {};
  const bool with_folders = call.Number(2, "exclude_directories", 1) == 0;
  std::vector<std::string> paths;
  for (const Value pattern : include.items()) {
    constexpr int kStepsPerPattern = 100;
    if (!pattern.is(Type::kString)) return {};
    call.heap.Spend(kStepsPerPattern + pattern.text().size());
    const auto spend = [&] { call.heap.Spend(StepsToMatch(pattern)); };
    const size_t before = paths.size();
    if (!environment.tree->Glob(environment.folder, pattern.text(), with_folders, spend, paths))
      return {};
    if (paths.size() == before) NoteEmptyGlob(call, pattern.text());
  }
  for (const Value pattern : exclude.items()) {
    if (!pattern.is(Type::kString)) return {};
    call.heap.Spend(1 + paths.size() * StepsToMatch(pattern));
    std::erase_if(paths,
                  [&](const std::string& path) { return MatchesGlob(pattern.text(), path); });
  }
  std::ranges::sort(paths);
  paths.erase(std::unique(paths.begin(), paths.end()), paths.end());
  const Value result = call.heap.NewList({}, Type::kList, paths.size());
  for (const std::string& path : paths) {
    call.heap.Append(result.as<starlark::List>(), call.heap.NewString(path));
  }
  return result;
}

constexpr Builtin kFunctions[] = {
    {"select", MakeSelect},
    {"Label", Strict<MakeLabel>},
    {"glob", Strict<Glob>},
    {"rule", DefineRule},
    {"macro", DefineMacro},
    {"transition", DefineTransition},
    {"package", ReadPackageDefaults},
    {"licenses", Ignore},
    {"exports_files", Ignore},
    {"package_name", OfPackage<PackageName>},
    {"repository_name", OfPackage<RepositoryName>},
    {"package_relative_label", OfPackage<LabelIn>},
    {"existing_rule", NotModelled},
    {"existing_rules", NotModelled},
    {"subpackages", NotModelled},
    {"package_default_visibility", NotModelled},
};

constexpr Namespace kNative{
    [](Heap& heap, string_view name) { return FindBazelGlobal(heap, name).value_or(Value()); }};
constexpr Namespace kAttr{[](Heap& heap, string_view name) {
  return heap.NewBuiltin({name, DefineAttribute, Value::String(name)});
}};
constexpr Namespace kConfig{[](Heap& heap, string_view name) {
  return heap.NewBuiltin({name, SettingType, Value::String(name)});
}};
constexpr Namespace kConfigCommon{[](Heap& heap, string_view name) {
  return name == kFeatureFlag ? heap.NewBuiltin({name, MakeFeatureFlag}) : Value();
}};
constexpr Namespace kSelects{[](Heap& heap, string_view name) {
  if (name == "with_or") return heap.NewBuiltin({name, WithOr});
  if (name == "with_or_dict") return heap.NewBuiltin({name, WithOrDict});
  return name == "config_setting_group" ? NewBuiltInRule(heap, name) : Value();
}};

// bool_flag, string_setting and the like.
std::optional<Value> FindCommonSetting(Heap& heap, string_view name) {
  string_view type = name;
  const bool is_flag = absl::ConsumeSuffix(&type, "_flag");
  if (!is_flag && !absl::ConsumeSuffix(&type, "_setting")) return std::nullopt;
  const Value setting = heap.NewList({{Value::String(type), Value::Bool(is_flag)}}, Type::kTuple);
  return NewRule(heap,
                 {.name = name,
                  .build_setting = type == "string_list" ? Value() : setting,
                  .cfg = Value::None()},
                 CallRule<RuleClass::Origin::kStarlark>);
}

}  // namespace

std::optional<Value> FindBazelGlobal(Heap& heap, string_view name) {
  const Builtin* found = std::ranges::find(kFunctions, name, &Builtin::name);
  if (found != std::end(kFunctions)) return Value::Of(Type::kBuiltin, found);
  if (name == "native") return Value::Of(Type::kNamespace, &kNative);
  if (name == "attr") return Value::Of(Type::kNamespace, &kAttr);
  if (name == "config") return Value::Of(Type::kNamespace, &kConfig);
  if (name == "config_common") return Value::Of(Type::kNamespace, &kConfigCommon);
  if (IsBuiltInRule(name)) return NewBuiltInRule(heap, name, CallNativeRule);
  return FindWorkspaceGlobal(name);
}

std::optional<Value> FindKnownSymbol(Heap& heap, const LabelParts& file, string_view name) {
  constexpr string_view kRuleSets[] = {"rules_cc",    "rules_python",  "rules_java",  "rules_shell",
                                       "rules_proto", "rules_license", "bazel_skylib"};
  if (file.repository == "bazel_skylib") {
    if (name == "selects") return Value::Of(Type::kNamespace, &kSelects);
    if (file.name == "common_settings.bzl") return FindCommonSetting(heap, name);
  }
  if (file.repository == "bazel_tools" && file.name == "local.bzl")
    return FindWorkspaceGlobal(name);
  if (!Contains(kRuleSets, file.repository) || !IsBuiltInRule(name)) return std::nullopt;
  // The others may be macros that declare further targets, but none of those is a condition.
  return NewBuiltInRule(heap, name);
}

}  // namespace tfconfig::bazel
