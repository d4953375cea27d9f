// Tells a project's own files from copies of other projects, by the names of their folders.
#pragma once

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "engine/base/text.h"

namespace tfconfig {

inline bool IsVendored(string_view path) {
  constexpr string_view kFolders[] = {"third_party", "third-party",  "thirdparty", "3rdparty",
                                      "external",    "extern",       "vendor",     "deps",
                                      "_deps",       "dependencies", "submodules"};
  const std::vector<std::string> parts = absl::StrSplit(absl::AsciiStrToLower(path), '/');
  return std::ranges::find_first_of(parts, kFolders) != parts.end();
}

}  // namespace tfconfig
