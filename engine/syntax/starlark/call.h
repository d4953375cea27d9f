// The arguments of a call, as a built-in function receives them.
#pragma once

#include "engine/syntax/starlark/heap.h"

namespace tfconfig::starlark {

class Evaluator;

struct Call {
  static constexpr size_t kByNameOnly = SIZE_MAX;

  Evaluator& evaluator;
  Heap& heap;
  Span at;
  Value self;
  std::span<const Value> positional;
  std::span<const Entry> named;
  bool has_unknown_rest = false;  // An unknown *args or **kwargs may have brought more.
  bool is_statement = false;      // Its result is dropped.

  Value Optional(size_t index, string_view name, Value otherwise = Value::None()) const;
  Value Named(string_view name, Value otherwise = Value::None()) const {
    return Optional(kByNameOnly, name, otherwise);
  }
  // These three throw a Failure if the argument is missing or of another type.
  Value Required(size_t index, string_view name) const;
  string_view Text(size_t index, string_view name) const;
  int64_t Number(size_t index, string_view name, int64_t otherwise) const;

  bool HasUnknownArgument() const;
};

}  // namespace tfconfig::starlark
