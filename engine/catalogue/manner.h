// How the builds read what a user gives for an option.
#pragma once

#include "engine/base/text.h"

namespace tfconfig {

// While one of these is OLD, making a cache entry removes the normal variable of that name.
inline constexpr string_view kPolicyOfOption = "CMP0077";
inline constexpr string_view kPolicyOfSet = "CMP0126";

// The defaults are tfconfig's own way. The others keep the ways of hand-written options.
struct Manner {
  bool is_strict = true;  // A value that the catalogue does not list is an error.
  string_view policy;     // One of the two above, or empty.

  bool operator==(const Manner&) const = default;
};

}  // namespace tfconfig
