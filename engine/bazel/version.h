// Bazel releases, and the behaviour that depends on them.
#pragma once

#include <compare>
#include <optional>
#include <string>

#include "engine/host/host.h"

namespace tfconfig {

struct BazelVersion {
  int major_number = 0;
  int minor_number = 0;

  auto operator<=>(const BazelVersion&) const = default;

  // Before 6.2, a select() fails when two keys match, even if their values are equal.
  bool AllowsEqualMatches() const { return *this >= BazelVersion{6, 2}; }
};

// Assumed when nothing names a version.
inline constexpr BazelVersion kNewestBazel{9, 0};

// Reads "7", "6.1.2", "8.0.0rc1", and Bazelisk's "6.x" and "fork/5.4.1".
std::optional<BazelVersion> ParseBazelVersion(string_view text);

// From the workspace's .bazelversion. Empty if there is none, or it holds a word such as "latest".
std::optional<BazelVersion> ReadBazelVersion(const Host& host, const std::string& workspace);

}  // namespace tfconfig
