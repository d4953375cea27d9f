// The variables through which other generated files talk to the module.
#pragma once

#include <string>

#include "engine/catalogue/selection.h"

namespace tfconfig {

// .tf_configure.cmake sets this prefix plus an option's name.
inline constexpr string_view kSavedSwitchPrefix = "TFCONFIG_SAVED_";

// With an option's name, the cache entry that remembers what the user asked for.
inline constexpr string_view kRequestPrefix = "_TFCONFIG_REQUEST_";

// The same two for the variable of a setting. They hold a CmakeValue, or nothing.
inline constexpr string_view kSavedValuePrefix = "TFCONFIG_VALUE_";
inline constexpr string_view kValueRequestPrefix = "_TFCONFIG_VALUE_";

inline std::string CmakeValue(const Selection& selection, const std::string& text) {
  return "=" + selection.Spelled(BuildSystem::kCmake, text);
}

// The probes that are to be false.
inline constexpr string_view kWithoutVariable = "TFCONFIG_WITHOUT";

// A preset sets this, so that one user's saved switches do not change a profile.
inline constexpr string_view kIgnoreSavedVariable = "TFCONFIG_IGNORE_SAVED";

}  // namespace tfconfig
