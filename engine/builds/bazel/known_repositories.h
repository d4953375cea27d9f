// The parts of @platforms, @bazel_tools, skylib and a few other repositories that conditions rest
// on, so that they need not be downloaded.
#pragma once

#include <optional>
#include <string>

#include "engine/base/text.h"

namespace tfconfig::bazel {

// The text of a BUILD file with the conditions of that package.
std::optional<std::string> KnownBuildFile(string_view repository, string_view package);

// The text of a .bzl file that does what this one of skylib does, as far as macros commonly use it.
std::optional<std::string> KnownExtension(string_view label);

}  // namespace tfconfig::bazel
