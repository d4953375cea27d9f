// What a detector is asked, and what it finds.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "engine/catalogue/vocabulary.h"

namespace tfconfig {

struct Detection {
  std::string value;
  std::string how;  // "on PATH". Empty for a value that was named or is the default.
  Facts facts;
};

// All that one search depends on, besides the machine.
struct Query {
  const Detector* detector = nullptr;  // Null if only a path is to be checked.
  std::string named;                   // The user's value. If there is one, no other will do.
  std::string preferred;               // Else the default, which is never run.
  std::map<std::string, std::string> inputs;
  std::optional<Detection> basis;
};

}  // namespace tfconfig
