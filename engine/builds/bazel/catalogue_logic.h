// A catalogue as formulas over Bazel's flags.
#pragma once

#include "engine/builds/bazel/builds.h"
#include "engine/builds/bazel/conditions.h"
#include "engine/catalogue/catalogue.h"

namespace tfconfig::bazel {

struct CatalogueLogic {
  struct SwitchFlags {
    Binding on;
    Binding off;
    Formula fits_platform = Logic::kTrue;
  };

  // The platform is supported, and the catalogue has no objection to the switches.
  Formula is_valid = Logic::kTrue;
  std::vector<SwitchFlags> switches;     // By feature.
  std::vector<Formula> enabled;          // By atom.
  std::vector<VariableId> other_inputs;  // Those of settings and probes.
};

CatalogueLogic TranslateCatalogue(const Catalogue& catalogue, const Builds& builds, Flags& options,
                                  Conditions& conditions);

// What the generated targets mean, whether they have been generated or not.
struct GeneratedKeys {
  struct Key {
    std::vector<Conditions::Way> ways;
    bool has_select = false;
  };

  std::map<std::string, Key> by_label;
  Formula is_refused;  // Whatever uses one of them stops.
};

GeneratedKeys KeysOf(const Catalogue& catalogue, BazelVersion version, Flags& options,
                     Conditions& conditions);

// Gives the generated conditions and settings the meaning that they have in the catalogue. A rule
// computes them, which no reading of the BUILD file can follow.
void DefineGeneratedKeys(const Catalogue& catalogue, BazelVersion version, PackageSet& loaded,
                         Flags& options, Conditions& conditions);

}  // namespace tfconfig::bazel
