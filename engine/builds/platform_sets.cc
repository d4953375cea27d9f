#include "engine/builds/platform_sets.h"

namespace tfconfig {

Platform PlatformAt(const PlatformTable& table, size_t bit) {
  return bit < table.rows.size() && bit + 1 < kPlatformBits ? table.rows[bit].platform : Platform();
}

PlatformSet PlatformsWhere(const PlatformTable& table, absl::FunctionRef<bool(Platform)> holds) {
  PlatformSet set = 0;
  for (size_t bit = 0; bit < kPlatformBits; ++bit) {
    if (holds(PlatformAt(table, bit))) set |= PlatformSet{1} << bit;
  }
  return set;
}

PlatformSet PlatformsNamed(const PlatformTable& table, string_view name) {
  const std::optional<int> os = FindPart(table.systems, name);
  const std::optional<int> cpu = FindPart(table.cpus, name);
  const std::optional<Platform> row = table.FindPair(name);
  return PlatformsWhere(table, [&](Platform platform) {
    return platform.os == os || platform.cpu == cpu || platform == row;
  });
}

}  // namespace tfconfig
