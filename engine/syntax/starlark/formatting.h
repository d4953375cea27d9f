// Turns values into text. The result is unknown if any part of it would be.
#pragma once

#include "engine/syntax/starlark/call.h"

namespace tfconfig::starlark {

Value Str(Heap& heap, Value value);
Value Repr(Heap& heap, Value value);

// format % arguments
Value Interpolate(Heap& heap, string_view format, Value arguments);

// call.self.format(...)
Value Format(const Call& call);

}  // namespace tfconfig::starlark
