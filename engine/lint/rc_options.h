// The words of an rc line as options, each with its place.
#pragma once

#include <optional>

#include "engine/syntax/bazel/rc_file.h"

namespace tfconfig::lint {

struct RcOption {
  string_view name;  // Without its dashes. Empty for a word that is no option, which is the value.
  std::optional<string_view> value;
  Span at;
  bool is_apart = false;  // The value is a word of its own.
};

// They point into the line. A word after an option that is not known may be its value.
std::vector<RcOption> OptionsOf(const RcLine& line);

// The flag that brings the line into play, if it needs one.
std::vector<std::string> FlagsFor(const RcLine& line);

}  // namespace tfconfig::lint
