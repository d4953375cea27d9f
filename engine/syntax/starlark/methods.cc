// The fields and methods of every type but string.
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "engine/syntax/starlark/builtins.h"
#include "engine/syntax/starlark/operators.h"

namespace tfconfig::starlark {
namespace {

// Makes `kRun` a method that changes its object. If `kNeedsFirst`, an unknown first argument
// leaves the object's content unknown.
template <Value (*kRun)(const Call&), bool kNeedsFirst = true>
Value Changing(const Call& call) {
  if (call.has_unknown_rest || (kNeedsFirst && call.Optional(0, "").is_unknown())) {
    call.heap.Lose(call.self);
  }
  return call.heap.BeginChange(call.self) ? kRun(call) : Value();
}

Value Append(const Call& call) {
  call.heap.Append(call.self.as<List>(), call.Required(0, "item"));
  return Value::None();
}

Value Extend(const Call& call) {
  if (const auto items = Elements(call.heap, call.Required(0, "items"))) {
    call.heap.Append(call.self.as<List>(), *items);
  }
  return Value::None();
}

Value Insert(const Call& call) {
  List& list = call.self.as<List>();
  const int64_t index = call.Number(0, "index", 0);
  const int64_t at = std::clamp<int64_t>(index < 0 ? index + list.size : index, 0, list.size);
  call.heap.Spend(list.size / 8);
  call.heap.Append(list, call.Required(1, "item"));
  std::rotate(list.data + at, list.data + list.size - 1, list.data + list.size);
  return Value::None();
}

Value IndexOf(const Call& call) {
  if (call.positional.size() > 1) return {};
  for (size_t i = 0; i < call.self.items().size(); ++i) {
    const Truth same = call.heap.Equal(call.self.items()[i], call.Required(0, "x"));
    if (same == Truth::kUnknown) return {};
    if (same == Truth::kTrue) return Value::Int(static_cast<int64_t>(i));
  }
  Fail("the list does not have this item");
}

Value TakeOut(const Call& call, Value index) {
  List& list = call.self.as<List>();
  if (index.is_unknown()) {
    list.is_lost = true;
    return {};
  }
  const Value item = Index(call.heap, call.self, index);
  Value* at = list.data + index.number() + (index.number() < 0 ? list.size : 0);
  call.heap.Spend((list.data + list.size - at) / 8);
  std::copy(at + 1, list.data + list.size--, at);
  return item;
}

Value PopItemAt(const Call& call) { return TakeOut(call, call.Optional(0, "i", Value::Int(-1))); }

Value Remove(const Call& call) {
  TakeOut(call, IndexOf(call));
  return Value::None();
}

Value Clear(const Call& call) {
  call.self.as<Container>().size = 0;
  if (call.self.is(Type::kDict)) call.self.as<Dict>().index = {};
  return Value::None();
}

Value Get(const Call& call) {
  const Value key = call.Required(0, "key");
  if (key.is_unknown()) return {};
  const Entry* entry = call.heap.Find(call.self.as<Dict>(), key);
  return entry != nullptr ? entry->value : call.Optional(1, "default");
}

Value PopKey(const Call& call) {
  Entry* entry = call.heap.Find(call.self.as<Dict>(), call.Required(0, "key"));
  if (entry == nullptr) return call.Required(1, "default");
  const Value value = entry->value;
  call.heap.Erase(call.self.as<Dict>(), entry);
  return value;
}

Value PopFirst(const Call& call) {
  Dict& dict = call.self.as<Dict>();
  if (dict.size == 0) Fail("the dict is empty");
  const Value pair = call.heap.NewList({{dict.data->key, dict.data->value}}, Type::kTuple);
  call.heap.Erase(dict, dict.data);
  return pair;
}

Value SetDefault(const Call& call) {
  const Value value = Get(call);
  call.heap.Put(call.self.as<Dict>(), {call.Required(0, "key"), value});
  return value;
}

Value Update(const Call& call) {
  UpdateDict(call, call.self);
  return Value::None();
}

Value Keys(const Call& call) {
  const auto keys = Elements(call.heap, call.self);
  return keys ? call.heap.NewList(*keys) : Value();
}

template <bool kWithKeys>
Value Values(const Call& call) {
  const Value result = call.heap.NewList({}, Type::kList, call.self.as<Dict>().size);
  for (const Entry& entry : call.self.as<Dict>().entries()) {
    const Value item =
        kWithKeys ? call.heap.NewList({{entry.key, entry.value}}, Type::kTuple) : entry.value;
    call.heap.Append(result.as<List>(), item);
  }
  return result;
}

Value SamePackageLabel(const Call& call) {
  const string_view label = call.self.text();
  const string_view name = call.Text(0, "name");
  call.heap.Spend((label.size() + name.size()) / 16);
  if (name.find("//") != string_view::npos) return {};
  const string_view package = label.substr(0, label.rfind(':') + 1);
  return Value::Label(call.heap.NewString(package, absl::StripPrefix(name, ":")).text());
}

Value LabelField(string_view label, string_view name) {
  const size_t slashes = label.find("//");
  const size_t colon = label.rfind(':');
  if (name == "name") return Value::String(label.substr(colon + 1));
  if (name == "package") return Value::String(label.substr(slashes + 2, colon - slashes - 2));
  // The names of other repositories depend on how Bazel fetches them.
  return slashes == 0 ? Value::String("") : Value();
}

constexpr Builtin kListMethods[] = {{"append", Changing<Append, false>},
                                    {"extend", Changing<Extend>},
                                    {"insert", Changing<Insert>},
                                    {"pop", Changing<PopItemAt>},
                                    {"remove", Changing<Remove>},
                                    {"clear", Changing<Clear>},
                                    {"index", IndexOf}};
constexpr Builtin kDictMethods[] = {{"get", Get},
                                    {"pop", Changing<PopKey>},
                                    {"items", Values<true>},
                                    {"keys", Keys},
                                    {"values", Values<false>},
                                    {"update", Changing<Update>},
                                    {"setdefault", Changing<SetDefault>},
                                    {"popitem", Changing<PopFirst>},
                                    {"clear", Changing<Clear>}};
constexpr Builtin kDepsetMethods[] = {{"to_list", Keys}};
constexpr Builtin kLabelMethods[] = {{"relative", Strict<SamePackageLabel>},
                                     {"same_package_label", Strict<SamePackageLabel>}};

}  // namespace

void UpdateDict(const Call& call, Value dict) {
  const Value source = call.Optional(0, "");
  if (source.is(Type::kDict)) {
    call.heap.Spend(source.as<Dict>().size);
    for (const Entry& entry : source.as<Dict>().entries()) call.heap.Put(dict.as<Dict>(), entry);
  } else if (source.is_unknown() || call.has_unknown_rest) {
    return call.heap.Lose(dict);
  } else if (!source.is(Type::kNone)) {
    const auto pairs = Elements(call.heap, source).value_or(std::span<const Value>());
    for (const Value pair : pairs) {
      call.heap.Spend(1);
      call.heap.Put(dict.as<Dict>(), {Index(call.heap, pair.Settled(), Value::Int(0)),
                                      Index(call.heap, pair.Settled(), Value::Int(1))});
    }
  }
  if (call.has_unknown_rest) call.heap.Lose(dict);
  for (const Entry& entry : call.named) call.heap.Put(dict.as<Dict>(), entry);
}

Builtin FindMethod(Value object, string_view name) {
  std::span<const Builtin> methods;
  switch (object.type()) {
    case Type::kString: return FindStringMethod(object, name);
    case Type::kList: methods = kListMethods; break;
    case Type::kDict: methods = kDictMethods; break;
    case Type::kDepset: methods = kDepsetMethods; break;
    case Type::kLabel: methods = kLabelMethods; break;
    default: break;
  }
  const auto found = std::ranges::find(methods, name, &Builtin::name);
  return found == methods.end() ? Builtin() : Builtin{name, found->run, object};
}

std::optional<Value> FindField(Heap& heap, Value object, string_view name) {
  const bool is_loaded = object.origin() != nullptr && object.origin()->kind == Syntax::kString;
  if (object.is_unknown()) return is_loaded ? object : Value();
  if (object.is(Type::kNamespace)) return object.as<Namespace>().field(heap, name);
  if (object.is(Type::kStruct)) {
    const Entry* field = heap.Find(object.as<Dict>(), Value::String(name));
    return field != nullptr ? std::optional(field->value) : std::nullopt;
  }
  if (const Builtin method = FindMethod(object, name); method.run != nullptr) {
    return heap.NewBuiltin(method);
  }
  if (object.is(Type::kLabel) && (name == "name" || name == "package" || name == "repo_name" ||
                                  name == "workspace_name" || name == "workspace_root")) {
    heap.SpendOn(object.text());
    return LabelField(object.text(), name);
  }
  return std::nullopt;
}

Value RequiredField(Heap& heap, Value object, string_view name) {
  const std::optional<Value> field = FindField(heap, object, name);
  if (!field) FailOnType(absl::StrCat("'.", Excerpt(name), "'"), object);
  return *field;
}

}  // namespace tfconfig::starlark
