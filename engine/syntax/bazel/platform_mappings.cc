#include "engine/syntax/bazel/platform_mappings.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "engine/base/encoding.h"

namespace tfconfig::bazel {

PlatformMappings ParsePlatformMappings(string_view text) {
  PlatformMappings mappings;
  bool is_in_flags = false;
  std::vector<std::string> flags;  // That wait for their platform.
  for (string_view line : absl::StrSplit(WithoutBom(text), absl::ByAnyChar("\r\n"))) {
    line = absl::StripAsciiWhitespace(line);
    if (line.empty() || line[0] == '#') continue;
    if (line == "platforms:" || line == "flags:") {
      is_in_flags = line == "flags:";
    } else if (!absl::StartsWith(line, "--")) {
      (is_in_flags ? mappings.to_platforms : mappings.to_flags)
          .push_back({std::string(line), std::exchange(flags, {})});
    } else if (is_in_flags) {
      flags.emplace_back(line);
    } else if (!mappings.to_flags.empty()) {
      mappings.to_flags.back().flags.emplace_back(line);
    }
  }
  return mappings;
}

}  // namespace tfconfig::bazel
