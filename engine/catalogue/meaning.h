// What a configuration means: the one function from a platform and switches to the atoms that
// are true, as formulas. Evaluating, solving, lint, diff, matrix and the emitters read those.
#pragma once

#include "engine/catalogue/catalogue.h"

namespace tfconfig {

// Sets each atom's `meaning`, each conflict's `condition`, the defaults of values, and the platform
// tests. The atoms must have their ranks.
void DefineMeaning(Catalogue& catalogue);

}  // namespace tfconfig
