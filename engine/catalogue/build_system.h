// The two builds that a catalogue feeds.
#pragma once

#include <array>

#include "engine/base/text.h"

namespace tfconfig {

enum class BuildSystem { kBazel, kCmake };

inline constexpr std::array kBuildSystems = {BuildSystem::kBazel, BuildSystem::kCmake};

inline string_view NameOf(BuildSystem build) {
  return build == BuildSystem::kBazel ? "Bazel" : "CMake";
}

// As a catalogue writes it.
inline string_view KeyOf(BuildSystem build) {
  return build == BuildSystem::kBazel ? "bazel" : "cmake";
}

template <typename Item>
struct PerBuild {
  Item bazel;
  Item cmake;

  Item& operator[](BuildSystem build) { return build == BuildSystem::kBazel ? bazel : cmake; }
  const Item& operator[](BuildSystem build) const {
    return build == BuildSystem::kBazel ? bazel : cmake;
  }
  bool operator==(const PerBuild&) const = default;
};

using BuildSet = PerBuild<bool>;

inline constexpr BuildSet kBothBuilds = {true, true};
inline constexpr BuildSet kNoBuild = {false, false};

inline BuildSet operator&(BuildSet a, BuildSet b) {
  return {a.bazel && b.bazel, a.cmake && b.cmake};
}

}  // namespace tfconfig
