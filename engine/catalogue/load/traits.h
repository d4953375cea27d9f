// The built-in catalogues are written once for all releases, and fitted to one as they are read.
#pragma once

#include <map>
#include <string>

#include "engine/syntax/yaml/yaml.h"

namespace tfconfig {

// What is true of one checkout, by name. Empty text means no.
using Traits = std::map<std::string, std::string>;

// Puts each ${tree.NAME} in, and resolves each mapping that has `if`: it becomes its `then` or its
// `else`, or without `then` it is kept or dropped. An `if` is traits joined by `and`, each perhaps
// after `not`, and a list of those means any. A list item that is one trait is split at commas.
void ApplyTraits(const Traits& traits, YamlNode& root, Diagnostics& diagnostics);

}  // namespace tfconfig
