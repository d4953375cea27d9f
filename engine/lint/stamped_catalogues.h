// Finds a catalogue that lies elsewhere than usual, by the stamps of the files generated from it.
#pragma once

#include "engine/lint/context.h"

namespace tfconfig::lint {

// The YAML files of the workspace that its builds' generated files come from, sorted. None if
// lint already has a catalogue of the project's own.
std::vector<std::string> FindStampedCatalogues(Context& context);

}  // namespace tfconfig::lint
