// Conditions as CMake's if() takes them.
#pragma once

#include <string>

#include "engine/catalogue/catalogue.h"

namespace tfconfig {

// The variable that is true while a feature, a probe or a choice is.
std::string CmakeVariableOf(const Catalogue& catalogue, AtomId id);

std::string CmakeCondition(const Catalogue& catalogue, Formula condition);

// The commands that settle the costly probes in a condition, if its value hangs on them and `guard`
// holds. Empty if it has none. `guard` is a variable, or empty.
std::string CmakeLookUps(const Catalogue& catalogue, Formula condition, string_view guard);

}  // namespace tfconfig
