// The functions and methods that Starlark comes with.
#pragma once

#include <optional>

#include "engine/syntax/starlark/call.h"

namespace tfconfig::starlark {

// None, len and the other names that every file has.
std::optional<Value> FindUniversal(string_view name);

// `run` is null if the object has no such method.
Builtin FindMethod(Value object, string_view name);
Builtin FindStringMethod(Value text, string_view name);

// object.name, which may be a method.
std::optional<Value> FindField(Heap& heap, Value object, string_view name);
Value RequiredField(Heap& heap, Value object, string_view name);

// Does what dict.update does with the arguments of `call`.
void UpdateDict(const Call& call, Value dict);

// Makes `kRun` give unknown whenever one of its arguments is.
template <Value (*kRun)(const Call&)>
Value Strict(const Call& call) {
  return call.HasUnknownArgument() ? Value() : kRun(call);
}

}  // namespace tfconfig::starlark
