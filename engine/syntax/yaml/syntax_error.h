#pragma once

#include <optional>
#include <string>

#include "engine/base/place.h"

namespace tfconfig {

// A Remark is thrown from event handlers, as yaml-cpp has no other way to stop early.

// yaml-cpp's messages name the state of its parser. The result names what the writer did.
Remark RewordSyntaxError(Location at, const std::string& message);

// A merge conflict marker, a code fence or a no-break space, in a file that does not parse.
std::optional<Remark> FindStrayText(const SourceFile& file);

}  // namespace tfconfig
