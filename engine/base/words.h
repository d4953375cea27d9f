// The words inside names, and the names inside text.
#pragma once

#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "engine/base/text.h"

namespace tfconfig {

// The lower-case runs of letters and digits.
std::vector<std::string> WordsOf(string_view name);

// Visits each run of letters, digits and '_'.
void ForEachIdentifier(string_view text, absl::FunctionRef<void(string_view)> visit);

// Whether the text has this identifier, also as the compiler option -DIDENTIFIER.
bool Mentions(string_view text, string_view identifier);

// Whether it is one as C has them.
bool IsIdentifier(string_view text);

// Whether `text` is not empty and has only ASCII letters, digits, '_' and characters of `others`.
bool IsWord(string_view text, string_view others = "");

// Whether it can name a feature, a profile, or with "-.+" as `others` a config or a target.
bool IsPlainName(string_view text, string_view others = "-");

}  // namespace tfconfig
