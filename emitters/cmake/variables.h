// The variables through which other generated files talk to runtime/module.cmake.
#pragma once

#include "engine/base/text.h"

namespace tfconfig {

// .tf_configure.cmake sets this prefix plus an option's name.
inline constexpr string_view kSavedSwitchPrefix = "TFCONFIG_SAVED_";

// With an option's name, the cache entry that remembers what the user asked for.
inline constexpr string_view kRequestPrefix = "_TFCONFIG_REQUEST_";

// A preset sets this, so that one user's saved switches do not change a profile.
inline constexpr string_view kIgnoreSavedVariable = "TFCONFIG_IGNORE_SAVED";

}  // namespace tfconfig
