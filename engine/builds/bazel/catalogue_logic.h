// A catalogue as formulas over Bazel's flags.
#pragma once

#include "engine/builds/bazel/builds.h"
#include "engine/builds/bazel/conditions.h"
#include "engine/catalogue/catalogue.h"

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

// Gives the generated conditions and settings the meaning that they have in the catalogue. A rule
// computes them, which no reading of the BUILD file can follow.
void DefineGeneratedKeys(const Catalogue& catalogue, BazelVersion version,
                         bazel::Workspace& workspace, bazel::Options& options,
                         bazel::Conditions& conditions);

}  // namespace tfconfig::lint
