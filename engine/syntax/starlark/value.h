// Starlark's values, and the two that Bazel adds: labels and selects. One more, unknown, stands for
// all that cannot be worked out. It spreads through operations and never causes an error.
#pragma once

#include <cstdint>
#include <span>

#include "engine/syntax/starlark/syntax.h"

namespace tfconfig::starlark {

class Heap;
struct Call;
struct Frame;
struct Module;

enum class Type : uint8_t {
  kUnknown,  // May keep the known parts of a sum: see parts().
  kUnset,    // A parameter that has no argument yet.
  kNone,
  kBool,
  kInt,
  kString,
  kLabel,
  kList,
  kTuple,
  kRange,
  kDepset,
  kDict,
  kStruct,
  kFunction,
  kBuiltin,
  kNamespace,  // Such as `native`: its fields are looked up by a function.
  kSelect,     // A sum of selectors and plain values.
  kSelector,   // One call of select(). Only ever a part of a sum.
};

// Sixteen bytes, passed by value. What it points to belongs to a Heap or a syntax tree.
class Value {
 public:
  constexpr Value() = default;  // Unknown.

  static Value Unset() { return Of(Type::kUnset, nullptr); }
  static Value None() { return Of(Type::kNone, nullptr); }
  static Value Bool(bool truth) { return Number(Type::kBool, truth ? 1 : 0); }
  static Value Int(int64_t number) { return Number(Type::kInt, number); }
  static Value String(string_view text) { return Of(Type::kString, text.data(), text.size()); }
  // `text` is in full form: "//package:name" or "@repository//package:name".
  static Value Label(string_view text) { return Of(Type::kLabel, text.data(), text.size()); }
  // `origin` is a placeholder of a template, or the label in a load that could not be followed.
  static Value UnknownFrom(const Node& origin) { return Of(Type::kUnknown, &origin); }
  static Value Of(Type type, const void* object, size_t size = 0) {
    Value value;
    value.type_ = type;
    value.size_ = static_cast<uint32_t>(size);
    value.object_ = object;
    return value;
  }

  Type type() const { return type_; }
  bool is(Type type) const { return type_ == type; }
  bool is_unknown() const { return is(Type::kUnknown); }
  bool is_text() const { return is(Type::kString) || is(Type::kLabel); }
  bool is_sequence() const { return is(Type::kList) || is(Type::kTuple) || is(Type::kRange); }

  // Null unless it was made by UnknownFrom.
  const Node* origin() const {
    return is_unknown() && size_ == 0 ? static_cast<const Node*>(object_) : nullptr;
  }
  int64_t number() const { return number_; }
  string_view text() const { return {static_cast<const char*>(object_), size_}; }
  template <typename T>
  T& as() const {
    return *static_cast<T*>(const_cast<void*>(object_));
  }
  inline std::span<const Value> items() const;  // Of a list, tuple or depset.

  // What a select, or a sum with an unknown operand, is made of. Empty for other values.
  std::span<const Value> parts() const {
    if (!is(Type::kSelect) && !is_unknown()) return {};
    return {static_cast<const Value*>(object_), size_};
  }

  // Unknown in place of a list or dict that was changed in a way that could not be followed.
  inline Value Settled() const;

  bool IsIdenticalTo(Value other) const {
    return type_ == other.type_ && size_ == other.size_ &&
           (is(Type::kInt) || is(Type::kBool) ? number_ == other.number_
                                              : object_ == other.object_);
  }

 private:
  static Value Number(Type type, int64_t number) {
    Value value;
    value.type_ = type;
    value.number_ = number;
    return value;
  }

  Type type_ = Type::kUnknown;
  uint32_t size_ = 0;
  union {
    const void* object_ = nullptr;
    int64_t number_;
  };
};

struct Container {
  const Heap* owner = nullptr;  // For any other heap it is frozen.
  uint32_t guess = 0;           // See Heap::guess.
  bool is_lost = false;         // Its content is no longer known.
  uint32_t size = 0;
  uint32_t capacity = 0;
};

struct List : Container {
  Value* data = nullptr;
};

struct Entry {
  Value key;
  Value value;
  const Node* origin = nullptr;  // The key in the source.
};

// In the order of insertion. Also holds the fields of a struct.
struct Dict : Container {
  Entry* data = nullptr;
  std::span<uint32_t> index;  // Open addressing, each entry's number plus 1. Small dicts have none.

  std::span<Entry> entries() const { return {data, size}; }
};

struct Function {
  const Node* syntax = nullptr;
  Module* module = nullptr;
  Frame* enclosing = nullptr;
  std::span<Value> defaults;  // For each parameter; Unset if it has none.
  bool is_top_level = false;
};

struct Builtin {
  string_view name;
  Value (*run)(const Call& call) = nullptr;
  Value self;  // The object of a method, or what else the function needs.
};

struct Namespace {
  Value (*field)(Heap& heap, string_view name) = nullptr;
};

struct Selector {
  Span site;
  Span caller;        // The outermost call that led to it.
  string_view macro;  // The function that holds the site.
  std::span<const Entry> branches;
  bool has_no_match_error = false;
  bool is_shared = false;  // Later calls got it too, and `caller` is only the first.
};

std::span<const Value> Value::items() const { return {as<List>().data, as<List>().size}; }

Value Value::Settled() const {
  return (is(Type::kList) || is(Type::kDict)) && as<Container>().is_lost ? Value() : *this;
}

enum class Truth : uint8_t { kFalse, kTrue, kUnknown };

inline Truth TruthOf(bool known) { return known ? Truth::kTrue : Truth::kFalse; }
Truth TruthOf(Value value);
inline Value ValueOf(Truth truth) {
  return truth == Truth::kUnknown ? Value() : Value::Bool(truth == Truth::kTrue);
}

// As type() answers.
string_view TypeName(Value value);

}  // namespace tfconfig::starlark
