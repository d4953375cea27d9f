#include "engine/syntax/starlark/builtins.h"

#include <charconv>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "engine/syntax/starlark/evaluator.h"
#include "engine/syntax/starlark/formatting.h"
#include "engine/syntax/starlark/operators.h"

namespace tfconfig::starlark {
namespace {

// Only for functions that are Strict.
std::span<const Value> ItemsOf(const Call& call, size_t index = 0) {
  const Value sequence = call.Optional(index, "x", Value::Unset());
  if (sequence.is(Type::kUnset)) return {};
  const auto items = Elements(call.heap, sequence).value_or(std::span<const Value>());
  call.heap.Spend(items.size());
  return items;
}

Value Len(const Call& call) {
  const Value value = call.Required(0, "x");
  if (value.is(Type::kString)) return Value::Int(std::ssize(value.text()));
  if (!value.is_sequence() && !value.is(Type::kDict)) FailOnType("len()", value);
  return Value::Int(value.as<Container>().size);
}

Value Int(const Call& call) {
  const Value value = call.Required(0, "x");
  if (value.is(Type::kInt) || value.is(Type::kBool)) return Value::Int(value.number());
  const string_view text = absl::StripPrefix(call.Text(0, "x"), "+");
  const int64_t base = call.Number(1, "base", 10);
  call.heap.SpendOn(text);
  int64_t number = 0;
  if (base < 2 || base > 36) return {};
  const auto [end, error] =
      std::from_chars(text.begin(), text.end(), number, static_cast<int>(base));
  return error == std::errc() && end == text.end() ? Value::Int(number) : Value();
}

Value Range(const Call& call) {
  const bool has_start = call.positional.size() > 1;
  const int64_t start = has_start ? call.Number(0, "start", 0) : 0;
  const int64_t stop = call.Number(has_start ? 1 : 0, "stop", 0);
  const int64_t step = call.Number(2, "step", 1);
  if (step == 0) Fail("the step of a range cannot be zero");
  const double length =
      (static_cast<double>(stop) - static_cast<double>(start)) / static_cast<double>(step);
  call.heap.CheckRoom(static_cast<uint64_t>(std::clamp(length, 0.0, 1e12)) * sizeof(Value));
  const Value result = call.heap.NewList({}, Type::kRange);
  for (int64_t i = start; step > 0 ? i < stop : i > stop;) {
    call.heap.Append(result.as<List>(), Value::Int(i));
    if (__builtin_add_overflow(i, step, &i)) break;
  }
  return result;
}

Value Enumerate(const Call& call) {
  const Value result = call.heap.NewList();
  Value index = Value::Int(call.Number(1, "start", 0));
  for (const Value item : ItemsOf(call)) {
    call.heap.Append(result.as<List>(), call.heap.NewList({{index, item}}, Type::kTuple));
    index = ApplyBinary(call.heap, Token::kPlus, index, Value::Int(1));
  }
  return result;
}

Value Zip(const Call& call) {
  std::vector<std::span<const Value>> columns;
  size_t length = call.positional.empty() ? 0 : SIZE_MAX;
  for (size_t i = 0; i < call.positional.size(); ++i) {
    length = std::min(length, columns.emplace_back(ItemsOf(call, i)).size());
  }
  const Value result = call.heap.NewList();
  for (size_t row = 0; row < length; ++row) {
    const Value tuple = call.heap.NewList({}, Type::kTuple, columns.size());
    for (const auto& column : columns) call.heap.Append(tuple.as<List>(), column[row]);
    call.heap.Append(result.as<List>(), tuple);
  }
  return result;
}

Value Reversed(const Call& call) {
  const Value result = call.heap.NewList(ItemsOf(call));
  std::reverse(result.as<List>().data, result.as<List>().data + result.as<List>().size);
  return result;
}

Value SortedItems(const Call& call, std::span<const Value> items, bool reverse) {
  const Value key = call.Named("key");
  call.heap.SpendOnCopy(items.size() * sizeof(Entry));
  std::vector<Entry> keyed;
  keyed.reserve(items.size());
  for (const Value item : items) {
    const Call key_call{call.evaluator, call.heap, call.at, Value(), {&item, 1}};
    keyed.push_back({key.is(Type::kNone) ? item : call.evaluator.Invoke(key, key_call), item});
  }
  bool is_known = true;
  std::ranges::stable_sort(keyed, [&](const Entry& a, const Entry& b) {
    const std::optional<int> order = Compare(call.heap, a.key, b.key);
    is_known = is_known && order.has_value();
    return is_known && (reverse ? order > 0 : order < 0);
  });
  if (!is_known) return {};
  const Value result = call.heap.NewList();
  for (const Entry& entry : keyed) call.heap.Append(result.as<List>(), entry.value);
  return result;
}

Value Sorted(const Call& call) {
  return SortedItems(call, ItemsOf(call), TruthOf(call.Named("reverse")) == Truth::kTrue);
}

template <bool kLargest>
Value Extreme(const Call& call) {
  const auto items = call.positional.size() == 1 ? ItemsOf(call) : call.positional;
  return Index(call.heap, SortedItems(call, items, kLargest), Value::Int(0));
}

template <Truth kDeciding>
Value AnyOrAll(const Call& call) {
  Value result = Value::Bool(kDeciding == Truth::kFalse);
  for (const Value item : ItemsOf(call)) {
    if (TruthOf(item) == kDeciding) return ValueOf(kDeciding);
    if (TruthOf(item) == Truth::kUnknown) result = Value();
  }
  return result;
}

Value MakeDict(const Call& call) {
  const Value dict = call.heap.NewDict();
  UpdateDict(call, dict);
  return dict;
}

Value MakeStruct(const Call& call) {
  if (call.has_unknown_rest) return {};
  const Value fields = call.heap.NewDict(call.named.size(), Type::kStruct);
  for (const Entry& field : call.named) call.heap.Put(fields.as<Dict>(), field);
  return fields;
}

// Its items are kept in the order of to_list().
Value MakeDepset(const Call& call) {
  const Value order = call.Optional(1, "order", Value::String("default"));
  const bool is_topological = order.is_text() && order.text() == "topological";
  std::vector<Value> sequences;
  if (const Value transitive = call.Named("transitive"); transitive.is_sequence())
    Append(sequences, transitive.items());
  const bool is_direct_first = is_topological || (order.is_text() && order.text() == "preorder");
  sequences.insert(is_direct_first ? sequences.begin() : sequences.end(),
                   call.Optional(0, "direct"));
  std::vector<Value> all;
  for (const Value sequence : sequences) {
    call.heap.Spend(1);
    if (sequence.is(Type::kNone)) continue;
    const auto items = Elements(call.heap, sequence);
    if (!items) return {};
    call.heap.SpendOnCopy(items->size_bytes());
    Append(all, *items);
  }
  // In topological order an item comes after all that hold it, so its last place counts.
  if (is_topological) std::ranges::reverse(all);
  const Value seen = call.heap.NewDict();
  for (const Value item : all) call.heap.Put(seen.as<Dict>(), {item});
  const auto items = Elements(call.heap, seen);
  if (!items) return {};
  const Value result = call.heap.NewList(*items, Type::kDepset);
  if (is_topological) std::ranges::reverse(std::span(result.as<List>().data, items->size()));
  return result;
}

Value GetAttr(const Call& call) {
  const Value object = call.Required(0, "x");
  if (call.Required(1, "name").is_unknown()) return {};
  if (call.positional.size() < 3) return RequiredField(call.heap, object, call.Text(1, "name"));
  return FindField(call.heap, object, call.Text(1, "name")).value_or(call.positional[2]);
}

Value HasAttr(const Call& call) {
  const Value object = call.Required(0, "x");
  if (object.is(Type::kNamespace)) return {};  // It depends on Bazel's release.
  return Value::Bool(FindField(call.heap, object, call.Text(1, "name")).has_value());
}

Value Abs(const Call& call) {
  const int64_t number = call.Number(0, "x", 0);
  return ApplyUnary(number < 0 ? Token::kMinus : Token::kPlus, Value::Int(number));
}

Value FailCall(const Call& call) {
  const Value message = Str(call.heap, call.Optional(0, "msg"));
  Fail(absl::StrCat("fail(): ", message.is_unknown() ? "" : Excerpt(message.text())));
}

Value ToBool(const Call& call) { return ValueOf(call.heap.Test(call.Optional(0, "x"))); }
Value Cast(const Call& call) { return call.Required(1, "value"); }
Value ToStr(const Call& call) { return Str(call.heap, call.Required(0, "x")); }
Value ToRepr(const Call& call) { return Repr(call.heap, call.Required(0, "x")); }
Value ToList(const Call& call) { return call.heap.NewList(ItemsOf(call)); }
Value ToTuple(const Call& call) { return call.heap.NewList(ItemsOf(call), Type::kTuple); }
Value TypeOf(const Call& call) { return Value::String(TypeName(call.Required(0, "x"))); }
Value Print(const Call& /*call*/) { return Value::None(); }
Value NotModelled(const Call& /*call*/) { return {}; }

constexpr Builtin kUniversals[] = {
    {"abs", Strict<Abs>},
    {"all", Strict<AnyOrAll<Truth::kFalse>>},
    {"any", Strict<AnyOrAll<Truth::kTrue>>},
    {"bool", ToBool},
    {"cast", Cast},
    {"depset", Strict<MakeDepset>},
    {"dict", MakeDict},
    {"dir", NotModelled},
    {"enumerate", Strict<Enumerate>},
    {"fail", FailCall},
    {"float", NotModelled},
    {"getattr", GetAttr},
    {"hasattr", Strict<HasAttr>},
    {"hash", NotModelled},
    {"int", Strict<Int>},
    {"isinstance", NotModelled},
    {"len", Strict<Len>},
    {"list", Strict<ToList>},
    {"max", Strict<Extreme<true>>},
    {"min", Strict<Extreme<false>>},
    {"print", Print},
    {"range", Strict<Range>},
    {"repr", ToRepr},
    {"reversed", Strict<Reversed>},
    {"set", NotModelled},
    {"sorted", Strict<Sorted>},
    {"str", ToStr},
    {"struct", MakeStruct},
    {"tuple", Strict<ToTuple>},
    {"type", Strict<TypeOf>},
    {"zip", Strict<Zip>},
};

}  // namespace

std::optional<Value> FindUniversal(string_view name) {
  if (name == "None") return Value::None();
  if (name == "True" || name == "False") return Value::Bool(name == "True");
  const Builtin* found = std::ranges::find(kUniversals, name, &Builtin::name);
  if (found == std::end(kUniversals)) return std::nullopt;
  return Value::Of(Type::kBuiltin, found);
}

}  // namespace tfconfig::starlark
