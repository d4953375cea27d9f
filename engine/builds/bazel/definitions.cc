#include "engine/builds/bazel/definitions.h"

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "engine/builds/bazel/globals.h"

namespace tfconfig::bazel {
namespace {

using starlark::Call;
using starlark::Dict;
using starlark::Entry;
using starlark::Heap;
using starlark::Type;
using starlark::Value;

// Bazel turns the strings of such an attribute into labels before any function sees them.
Value WithLabels(Value value, string_view type, Heap& heap, const LabelContext& context) {
  const auto convert = [&](Value item) {
    if (!item.is(Type::kString)) return item;
    heap.SpendOn(item.text());
    return Value::Label(heap.NewString(FullLabel(item.text(), context)).text());
  };
  if (type == "label") return convert(value);
  if (type != "label_list" || !value.Settled().is_sequence()) return value;
  const Value list = heap.NewList({}, Type::kList, value.items().size());
  for (const Value item : value.items()) heap.Append(list.as<starlark::List>(), convert(item));
  return list;
}

Value UsualDefault(string_view type, Heap& heap) {
  if (absl::EndsWith(type, "_dict")) return heap.NewDict();
  if (absl::EndsWith(type, "_list")) return heap.NewList();
  if (type == "string") return Value::String("");
  if (type == "bool") return Value::Bool(false);
  return type == "int" ? Value::Int(0) : Value::None();
}

// Those that the call gives, and the defaults of the others that the rule declares.
Value AttributesOf(const RuleClass& rule, const Call& call, const LabelContext& context) {
  const Value all = call.heap.NewDict(call.named.size(), Type::kStruct);
  call.heap.Spend((1 + call.named.size()) * rule.DeclaredAttributes().size());
  for (const Entry& declared : rule.DeclaredAttributes()) {
    if (!declared.value.is(Type::kNone))
      call.heap.Put(all.as<Dict>(),
                    {declared.key, AttributeClass::Of(declared.value).default_value});
  }
  for (Entry given : call.named) {
    if (given.value.is(Type::kNone)) continue;
    given.value = WithLabels(given.value, rule.Declared(given.key.text()).type, call.heap, context);
    call.heap.Put(all.as<Dict>(), given);
  }
  return all;
}

// Calls what Bazel would call only after loading, so that nothing it does is taken for a target.
Value InvokeAside(Value function, std::span<const Value> arguments, const Call& call) {
  BazelEnvironment& environment = EnvironmentOf(call);
  PackageBuilder* const builder = std::exchange(environment.builder, nullptr);
  const std::optional<Value> result =
      call.evaluator.TryInvoke(function, {call.evaluator, call.heap, call.at, {}, arguments});
  environment.builder = builder;
  return result.value_or(Value());
}

// The attributes as such a function sees them: with each select resolved, to who knows what.
Value ResolvedAttributes(const RuleClass& rule, const Call& call, const LabelContext& context) {
  const Value attributes = AttributesOf(rule, call, context);
  for (Entry& entry : attributes.as<Dict>().entries()) {
    if (entry.value.is(Type::kSelect)) entry.value = Value();
  }
  return attributes;
}

// "cpu" for "//command_line_option:cpu", and else the label of a flag.
std::string OptionName(Value key, const ValueReader& reader) {
  string_view option = key.text();
  return absl::ConsumePrefix(&option, "//command_line_option:") ? reader.Text(option)
                                                                : reader.Label(key);
}

// For one whose result is not known.
Transition ComputingAll(Value outputs, const ValueReader& reader) {
  if (!outputs.Settled().is_sequence()) return {Transition::Kind::kUnknown};
  Transition transition{Transition::Kind::kSetsFlags, {Pairs()}};
  for (const Value output : outputs.items()) {
    if (!output.is_text()) return {Transition::Kind::kUnknown};
    transition.computed.push_back(OptionName(output, reader));
  }
  return transition;
}

// False if it is no dict of options.
bool AddResult(Value settings, const ValueReader& reader, Transition& transition) {
  if (!settings.Settled().is(Type::kDict)) return false;
  Pairs& result = transition.results.emplace_back();
  for (const Entry& entry : settings.as<Dict>().entries()) {
    if (!entry.key.is_text()) return false;
    std::string name = OptionName(entry.key, reader);
    Value value = entry.value.Settled();
    if (name == "platforms" && value.is_sequence() && value.items().size() == 1)
      value = value.items()[0];
    if (value.is_text()) {
      result.emplace_back(std::move(name), reader.Text(value.text()));
    } else if (value.is(Type::kBool) || value.is(Type::kInt)) {
      result.emplace_back(std::move(name), absl::StrCat(value.number()));
    } else {
      transition.computed.push_back(std::move(name));
    }
  }
  return true;
}

// `self` is the tuple (implementation, outputs).
Value CallTransition(const Call& /*call*/) { return {}; }

// `self` is the tuple (implementation, attrs).
Value CallMacro(const Call& call) {
  BazelEnvironment& environment = EnvironmentOf(call);
  const Value implementation = call.self.items()[0];
  const RuleClass macro{.attributes = call.self.items()[1]};
  if (environment.builder == nullptr) return Value::None();
  if (call.has_unknown_rest || macro.attributes.is_unknown() ||
      !implementation.is(Type::kFunction)) {
    environment.CallUnknown(call);
    return Value::None();
  }
  Dict& arguments = AttributesOf(macro, call, environment.builder->context()).as<Dict>();
  for (Entry& entry : arguments.entries()) {
    const AttributeClass declared = macro.Declared(entry.key.text());
    // The implementation gets a configurable attribute as a select, whatever was written.
    if (!declared.type.empty() && declared.is_configurable && !entry.value.is(Type::kSelect) &&
        !entry.value.is(Type::kNone) && !entry.value.is_unknown()) {
      entry.value = SelectOfOneValue(call, entry.value);
    }
  }
  // The rest are inherited, and None unless they are given.
  const starlark::Node& function = *implementation.as<starlark::Function>().syntax;
  for (const starlark::Node* parameter : function.children.subspan(1)) {
    const Value name = Value::String(parameter->text);
    if (parameter->op != starlark::Token::kEnd || call.heap.Find(arguments, name) != nullptr)
      continue;
    call.heap.Put(arguments, {name, parameter->text == "visibility" ? Value() : Value::None()});
  }
  const Call inner{call.evaluator, call.heap, call.at, {}, {}, arguments.entries()};
  if (!call.evaluator.TryInvoke(implementation, inner)) environment.CallUnknown(call);
  return Value::None();
}

}  // namespace

Value DefineAttribute(const Call& call) {
  const starlark::Module& module = *call.evaluator.frame().module;
  const LabelContext context{EnvironmentOf(call).aliases, module.repository, module.package};
  const string_view type = call.self.text();
  Value initial = call.Named("default", Value::Unset());
  if (initial.is(Type::kUnset)) initial = UsualDefault(type, call.heap);
  if (initial.is(Type::kFunction) || call.has_unknown_rest) initial = Value();
  return call.heap.NewList({{call.self, call.has_unknown_rest ? Value() : call.Named("cfg"),
                             WithLabels(initial, type, call.heap, context),
                             call.Named("configurable", Value::Bool(true))}},
                           Type::kTuple);
}

Value DefineTransition(const Call& call) {
  const Value fields =
      call.heap.NewList({{call.Named("implementation"), call.Named("outputs")}}, Type::kTuple);
  return call.heap.NewBuiltin({"transition", CallTransition, fields});
}

Value DefineMacro(const Call& call) {
  const Value fields =
      call.heap.NewList({{call.Optional(0, "implementation"), call.Named("attrs")}}, Type::kTuple);
  return call.heap.NewBuiltin({"macro", CallMacro, fields});
}

Value MakeFeatureFlag(const Call& call) {
  return call.heap.NewList({{Value::String(kFeatureFlag), call.Optional(0, "value")}},
                           Type::kTuple);
}

Transition ReadTransition(Value cfg, const RuleClass& rule, const Call& call,
                          const ValueReader& reader) {
  using Kind = Transition::Kind;
  if (cfg.is(Type::kTuple) && !cfg.items().empty())
    cfg = cfg.items()[0];  // As config.exec() gives.
  if (cfg.is(Type::kNone) || (cfg.is_text() && cfg.text() == "target")) return {};
  if (cfg.is_text() && cfg.text() == "exec") return {Kind::kToExec};
  if (cfg.is_text() && cfg.text() == "host") return {Kind::kToHost};
  if (!cfg.is(Type::kBuiltin) || cfg.as<starlark::Builtin>().run != CallTransition)
    return {Kind::kUnknown};

  const Value arguments[] = {Value(), ResolvedAttributes(rule, call, reader.context())};
  const std::span<const Value> fields = cfg.as<starlark::Builtin>().self.items();
  const Value result = InvokeAside(fields[0], arguments, call);
  if (TruthOf(result) == starlark::Truth::kFalse) return {};
  // A transition that splits gives a list of dicts, or a dict of them.
  std::vector<Value> all = {result};
  if (result.is_sequence()) {
    all.assign(result.items().begin(), result.items().end());
  } else if (result.is(Type::kDict) && result.as<Dict>().entries()[0].value.is(Type::kDict)) {
    all = Mapped(result.as<Dict>().entries(), &Entry::value);
  }
  Transition transition{Kind::kSetsFlags};
  for (const Value settings : all) {
    if (!AddResult(settings, reader, transition)) return ComputingAll(fields[1], reader);
  }
  return transition;
}

std::optional<std::string> ConstantFlagOf(const RuleClass& rule, const Call& call,
                                          const ValueReader& reader) {
  const Value context = call.heap.NewDict(1, Type::kStruct);
  call.heap.Put(context.as<Dict>(),
                {Value::String("attr"), ResolvedAttributes(rule, call, reader.context())});
  const Value result = InvokeAside(rule.implementation, {&context, 1}, call);
  const auto providers = result.is(Type::kList) ? result.items() : std::span(&result, 1);
  for (const Value provider : providers) {
    if (!provider.is(Type::kTuple) || provider.items().size() != 2) continue;
    const Value name = provider.items()[0];
    const Value value = provider.items()[1];
    if (name.is_text() && name.text() == kFeatureFlag && value.is(Type::kString))
      return reader.Text(value.text());
  }
  return std::nullopt;
}

}  // namespace tfconfig::bazel
