// Starlark in the layout of buildifier.
#pragma once

#include <string>
#include <vector>

#include "engine/base/text.h"

namespace tfconfig {

using Items = std::vector<std::string>;

// One item on each line. An item may have several lines.
std::string Bracketed(string_view opening, const Items& items, string_view closing);

std::string StringList(Items texts);

// On one line.
std::string Tuple(const Items& items);

std::string DictEntry(string_view key, string_view value);

// Unless there are no items. `brackets` is "[]" or "{}".
void AddArgument(Items& arguments, string_view name, string_view brackets, const Items& items);

// One item of `copts`, `linkopts` or `defines`, which Bazel expands and splits as a shell does.
std::string CompilerWord(string_view text);

}  // namespace tfconfig
