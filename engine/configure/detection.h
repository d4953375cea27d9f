// What a detector is asked, and what it finds.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "engine/catalogue/vocabulary.h"

namespace tfconfig {

// Where the folders of links go, at the top of the workspace. All that is in it is tfconfig's.
inline constexpr string_view kLinksFolder = ".tf_configure.links";

// The targets of symbolic links, by their paths in the workspace.
using Links = std::map<std::string, std::string>;

struct Detection {
  std::string value;
  std::string how;  // "on PATH". Empty for a value that was named or is the default.
  Facts facts;
  // For each fact that names a folder of links, what must be in it. This is not recorded.
  std::map<std::string, Links> links;
};

// All that one search depends on, besides the machine.
struct Query {
  const Detector* detector = nullptr;  // Null if only a path is to be checked.
  std::string named;                   // The user's value. If there is one, no other will do.
  std::string preferred;               // Else the default, which is never run.
  std::map<std::string, std::string> inputs;
  std::optional<Detection> basis;
  std::string setting;  // Its name.
};

}  // namespace tfconfig
