// The libraries in the BUILD file: the config header, and what features bring.
#pragma once

#include <string>

#include "emitters/emitters.h"

namespace tfconfig {

// Both are empty if there are none.
std::string CcLibraryLoad(const EmitContext& context);
std::string CcTargets(const EmitContext& context);

}  // namespace tfconfig
