#include "engine/syntax/starlark/heap.h"

#include <bit>

#include "absl/hash/hash.h"
#include "absl/strings/str_cat.h"
#include "engine/base/caps.h"

namespace tfconfig::starlark {
namespace {

constexpr size_t kLargestUnindexedDict = 12;
constexpr size_t kBytesPerStep = 64;

bool IsKnownKey(Heap& heap, Value key, int depth) {
  heap.Spend(1);
  Heap::CheckDepth(depth);
  if (!key.is(Type::kTuple)) return !key.is_unknown();
  return std::ranges::all_of(key.items(),
                             [&](Value item) { return IsKnownKey(heap, item, depth + 1); });
}

}  // namespace

void Fail(std::string message, Failure::Kind kind) { throw Failure{kind, std::move(message)}; }

string_view Excerpt(string_view text) { return text.substr(0, 200); }

void FailAtCap(std::string message) { throw PastCap{{{}, std::move(message)}}; }

void Heap::Restrict() {
  if (std::exchange(most_bytes, caps::kFewStarlarkBytes) != caps::kFewStarlarkBytes)
    budget = Budget(caps::kFewStarlarkSteps, "it takes");
}

void Heap::CheckRoom(uint64_t bytes) {
  if (bytes <= most_bytes && arena_.bytes() + bytes <= most_bytes) return;
  is_full_ = true;
  FailAtCap("it needs more than " + InMebibytes(most_bytes));
}

void Heap::CheckDepth(int depth) {
  if (depth <= caps::kStarlarkValueDepth) return;
  FailAtCap(absl::StrCat("a value is nested ", MoreThan(caps::kStarlarkValueDepth),
                         " deep, or holds itself"));
}

Value Heap::NewString(string_view text) { return NewString(text, ""); }

Value Heap::NewString(string_view first, string_view second) {
  const size_t size = first.size() + second.size();
  CheckRoom(size);
  char* data = arena_.Reserve<char>(size);
  std::ranges::copy(second, std::ranges::copy(first, data).out);
  return Value::String({data, size});
}

template <typename T>
void Heap::Grow(Container& container, T*& data, size_t size) {
  if (size <= container.capacity) return;
  const size_t capacity = std::max<size_t>(size, container.capacity * 2);
  CheckRoom(capacity * sizeof(T));
  T* larger = arena_.Reserve<T>(capacity);
  std::uninitialized_copy_n(data, container.size, larger);
  data = larger;
  container.capacity = capacity;
}

Value Heap::NewList(std::span<const Value> items, Type type, size_t room) {
  CheckRoom(sizeof(List));
  List* list = arena_.New(List{{this, guess_}});
  Grow(*list, list->data, std::max(room, items.size()));
  Append(*list, items);
  return Value::Of(type, list);
}

Value Heap::NewDict(size_t room, Type type) {
  CheckRoom(sizeof(Dict));
  Dict* dict = arena_.New(Dict{{this, guess_}});
  Grow(*dict, dict->data, room);
  return Value::Of(type, dict);
}

Value Heap::NewBuiltin(const Builtin& builtin) {
  CheckRoom(sizeof(Builtin));
  return Value::Of(Type::kBuiltin, arena_.New(builtin));
}

Value Heap::NewSum(Type type, std::span<const Value> first, std::span<const Value> second) {
  const size_t size = first.size() + second.size();
  CheckRoom(size * sizeof(Value));
  Value* parts = arena_.Reserve<Value>(size);
  std::uninitialized_copy(second.begin(), second.end(),
                          std::uninitialized_copy(first.begin(), first.end(), parts));
  return Value::Of(type, parts, size);
}

bool Heap::BeginChange(Value container) {
  auto& changed = container.as<Container>();
  if (changed.owner != this) Fail(absl::StrCat("this ", TypeName(container), " is frozen"));
  if (changed.guess < guess_) changed.is_lost = true;
  return !changed.is_lost;
}

void Heap::Lose(Value container) {
  if (BeginChange(container)) container.as<Container>().is_lost = true;
}

void Heap::Append(List& list, std::span<const Value> items) {
  Grow(list, list.data, list.size + items.size());
  std::uninitialized_copy(items.begin(), items.end(), list.data + list.size);
  list.size += items.size();
}

size_t Heap::Hash(Value key, int depth) {
  CheckDepth(depth);
  Spend(1);
  if (key.is_text()) {
    Spend(key.text().size() / kBytesPerStep);
    return absl::HashOf(key.text());
  }
  if (key.is(Type::kInt)) return absl::HashOf(key.number());
  size_t hash = 0;
  if (key.is(Type::kTuple)) {
    for (const Value item : key.items()) hash = absl::HashOf(hash, Hash(item, depth + 1));
  }
  return hash;
}

Entry* Heap::Find(const Dict& dict, Value key) {
  const auto matches = [&](const Entry& entry) {
    if (key.is(Type::kString) && key.text().size() < kBytesPerStep) {
      return entry.key.is(Type::kString) && entry.key.text() == key.text();
    }
    return Equal(entry.key, key) == Truth::kTrue;
  };
  if (dict.index.empty()) {
    const auto found = std::ranges::find_if(dict.entries(), matches);
    return found == dict.entries().end() ? nullptr : &*found;
  }
  for (size_t i = Hash(key);; ++i) {
    const uint32_t number = dict.index[i & (dict.index.size() - 1)];
    if (number == 0) return nullptr;
    if (matches(dict.data[number - 1])) return &dict.data[number - 1];
  }
}

void Heap::AddToIndex(Dict& dict, uint32_t number) {
  const size_t mask = dict.index.size() - 1;
  size_t i = Hash(dict.data[number].key);
  for (; dict.index[i & mask] != 0; ++i) Spend(1);
  dict.index[i & mask] = number + 1;
}

void Heap::Reindex(Dict& dict) {
  if (dict.size <= kLargestUnindexedDict) {
    dict.index = {};
    return;
  }
  if (dict.index.size() < dict.size * 2) {
    dict.index = arena_.NewArray<uint32_t>(std::bit_ceil(dict.size * 4));
  } else {
    Spend(dict.index.size() / kBytesPerStep);
    std::ranges::fill(dict.index, 0);
  }
  for (uint32_t number = 0; number < dict.size; ++number) AddToIndex(dict, number);
}

bool Heap::Put(Dict& dict, const Entry& entry) {
  if (!entry.key.is_text() && !IsKnownKey(*this, entry.key, 0)) {
    dict.is_lost = true;
    return true;
  }
  if (entry.key.is(Type::kList) || entry.key.is(Type::kDict)) {
    Fail(absl::StrCat("a ", TypeName(entry.key), " cannot be a key"));
  }
  if (Entry* present = Find(dict, entry.key)) {
    present->value = entry.value;
    return false;
  }
  Grow(dict, dict.data, dict.size + 1);
  std::construct_at(dict.data + dict.size++, entry);
  if (dict.index.size() < dict.size * 2) {
    Reindex(dict);
  } else {
    AddToIndex(dict, dict.size - 1);
  }
  return true;
}

void Heap::Erase(Dict& dict, Entry* entry) {
  std::copy(entry + 1, dict.data + dict.size--, entry);
  Reindex(dict);
}

Truth Heap::Test(Value condition) {
  const Node* origin = condition.origin();
  if (!filled || origin == nullptr || origin->kind != Syntax::kOpaque) return TruthOf(condition);
  Spend(tested_placeholders.size());
  AddOnce(tested_placeholders, origin->text);
  return TruthOf(origin->text == *filled);
}

Truth Heap::Equal(Value left, Value right, int depth) {
  Spend(1);
  CheckDepth(depth);
  if (left.Settled().is_unknown() || right.Settled().is_unknown()) return Truth::kUnknown;
  if (left.type() != right.type()) return Truth::kFalse;
  if (left.IsIdenticalTo(right)) return Truth::kTrue;
  if (left.is_text()) {
    Spend(left.text().size() / kBytesPerStep);
    return TruthOf(left.text() == right.text());
  }
  if (left.is(Type::kSelect)) return Truth::kUnknown;  // Bazel's releases differ.
  const bool has_entries = left.is(Type::kDict) || left.is(Type::kStruct);
  if (!left.is_sequence() && !has_entries) return Truth::kFalse;
  const size_t size = left.as<Container>().size;
  if (size != right.as<Container>().size) return Truth::kFalse;
  Truth all = Truth::kTrue;
  for (size_t i = 0; i < size; ++i) {
    Truth same = Truth::kFalse;
    if (!has_entries) {
      same = Equal(left.items()[i], right.items()[i], depth + 1);
    } else if (const Entry* other = Find(right.as<Dict>(), left.as<Dict>().data[i].key)) {
      same = Equal(left.as<Dict>().data[i].value, other->value, depth + 1);
    }
    if (same == Truth::kFalse) return same;
    if (same == Truth::kUnknown) all = same;
  }
  return all;
}

}  // namespace tfconfig::starlark
