// What a configuration means: the one function from a platform and switches to the features that
// are enabled, as formulas. Evaluating, solving, lint, diff, matrix and the emitters read those.
#pragma once

#include "engine/catalogue/catalogue.h"

namespace tfconfig {

// Sets each feature's `meaning`, each conflict's `condition`, and `platform_tests`. The features
// must have their ranks.
void DefineMeaning(Catalogue& catalogue);

}  // namespace tfconfig
