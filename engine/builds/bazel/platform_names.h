// Guesses the platform that a name such as "release_macos_arm64" or a value of --cpu is about.
#pragma once

#include "engine/base/words.h"
#include "engine/catalogue/platform.h"

namespace tfconfig::bazel {

// A part that the words do not name is Platform::kOther.
Platform PlatformInWords(const PlatformTable& table, string_view name);

bool IsOnlyPlatformWords(const PlatformTable& table, string_view name);

// The first row whose Bazel flags include `flag`.
const PlatformRow* RowWithFlag(const PlatformTable& table, string_view flag);

}  // namespace tfconfig::bazel
