// How work stops at a limit of docs/limits.md, from any depth. RunOperation reports it.
#pragma once

#include <string>

#include "engine/base/diagnostic.h"

namespace tfconfig {

struct PastLimit {
  Place place;
  std::string message;
  std::string help;
};

}  // namespace tfconfig
