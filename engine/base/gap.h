#pragma once

#include <string>

#include "engine/base/source.h"

namespace tfconfig::bazel {

// Something that was left out, as it passes a limit or cannot be read.
struct Gap {
  Location at;
  std::string message;
};

}  // namespace tfconfig::bazel
