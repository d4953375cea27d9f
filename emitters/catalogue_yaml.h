// The catalogue that `tfconfig import` writes.
#pragma once

#include "engine/import/draft.h"

namespace tfconfig {

// An empty draft gives an example to start from.
std::string EmitCatalogue(const importer::Draft& draft);

}  // namespace tfconfig
