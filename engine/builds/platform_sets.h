// Sets of the rows of a platform table. Each bit past the last row stands for an unlisted platform.
#pragma once

#include "engine/catalogue/platform.h"
#include "engine/logic/diagram.h"

namespace tfconfig {

inline constexpr size_t kPlatformBits = 64;
inline constexpr PlatformSet kUnlistedPlatform = PlatformSet{1} << (kPlatformBits - 1);

// The platform of a bit.
Platform PlatformAt(const PlatformTable& table, size_t bit);

PlatformSet PlatformsWhere(const PlatformTable& table, absl::FunctionRef<bool(Platform)> holds);

// What the name of an OS, a CPU or a row means. Empty for any other name.
PlatformSet PlatformsNamed(const PlatformTable& table, string_view name);

}  // namespace tfconfig
