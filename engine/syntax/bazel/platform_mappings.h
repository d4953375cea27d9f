// Reads the file platform_mappings, which ties platforms to the flags of older builds.
#pragma once

#include <string>
#include <vector>

#include "engine/base/text.h"

namespace tfconfig::bazel {

struct PlatformMappings {
  struct Entry {
    std::string platform;  // As it is written.
    std::vector<std::string> flags;
  };

  std::vector<Entry> to_flags;      // The section `platforms:`.
  std::vector<Entry> to_platforms;  // The section `flags:`, where the first that fits counts.
};

PlatformMappings ParsePlatformMappings(string_view text);

}  // namespace tfconfig::bazel
