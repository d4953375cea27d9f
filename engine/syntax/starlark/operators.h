// What Starlark's operators do. Each throws a Failure where Bazel would stop.
#pragma once

#include <optional>

#include "engine/syntax/starlark/heap.h"

namespace tfconfig::starlark {

// Not for `and` and `or`.
Value ApplyBinary(Heap& heap, Token op, Value left, Value right);
Value ApplyUnary(Token op, Value operand);

Value Index(Heap& heap, Value object, Value index);
void SetIndex(Heap& heap, Value object, const Entry& entry);

// A bound that is left out is None.
Value Slice(Heap& heap, Value object, Value start, Value stop, Value step);

// What a loop over `sequence` yields; nothing if that is unknown.
std::optional<std::span<const Value>> Elements(Heap& heap, Value sequence);

// Negative, zero or positive; nothing if that is unknown.
std::optional<int> Compare(Heap& heap, Value left, Value right, int depth = 0);

// Stops with a message that says `value` is not what `operation` needs.
[[noreturn]] void FailOnType(string_view operation, Value value);

}  // namespace tfconfig::starlark
