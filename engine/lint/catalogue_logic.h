// A catalogue as formulas over Bazel's flags.
#pragma once

#include "engine/catalogue/catalogue.h"
#include "engine/lint/builds.h"

namespace tfconfig::lint {

struct CatalogueLogic {
  struct FeatureSwitch {
    bazel::Setting on;
    bazel::Setting off;
    bazel::Formula fits_platform = bazel::Logic::kTrue;
  };

  // The platform is supported, and the catalogue has no objection to the switches.
  bazel::Formula is_valid = bazel::Logic::kTrue;
  std::vector<FeatureSwitch> switches;  // By feature.
};

CatalogueLogic TranslateCatalogue(const Catalogue& catalogue, const Builds& builds,
                                  bazel::Options& options);

}  // namespace tfconfig::lint
