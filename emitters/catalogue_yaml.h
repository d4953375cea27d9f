// The catalogue that `tfconfig import` writes.
#pragma once

#include "engine/import/draft.h"

namespace tfconfig {

// An empty draft gives an example to start from.
std::string EmitCatalogue(const importer::Draft& draft);

// The entries under one key at the top, not yet indented. They may be empty.
struct CatalogueSection {
  std::string key;
  std::string entries;
};

// The draft as entries for a catalogue that exists.
std::vector<CatalogueSection> EmitAdditions(const importer::Draft& draft,
                                            const Catalogue& catalogue);

}  // namespace tfconfig
