#pragma once

#include <optional>
#include <string>

#include "engine/base/source.h"

namespace tfconfig {

// Thrown from event handlers, as yaml-cpp has no other way to stop early. ParseYaml catches it.
struct YamlSyntaxError {
  Location location;
  std::string message;
  std::string help;
};

// yaml-cpp's messages name the state of its parser. The result names what the writer did.
YamlSyntaxError RewordSyntaxError(Location at, const std::string& message);

// A merge conflict marker, a code fence or a no-break space, in a file that does not parse.
std::optional<YamlSyntaxError> FindStrayText(const SourceFile& file);

}  // namespace tfconfig
