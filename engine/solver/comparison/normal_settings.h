// Settings in one spelling, so that other words for the same thing compare as equal.
#pragma once

#include "engine/catalogue/catalogue.h"

namespace tfconfig::comparison {

// A copy in which literal values are as their type keeps them, and the text of a condition does
// not depend on blanks, brackets, aliases or the order of operands. It is only for comparing.
Settings NormalSettings(const Catalogue& catalogue);

}  // namespace tfconfig::comparison
