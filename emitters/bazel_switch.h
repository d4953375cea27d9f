#pragma once

#include <string>
#include <vector>

#include "engine/catalogue/catalogue.h"

namespace tfconfig {

// The one argument that sets a switch: "--define=no_nccl_support=true".
std::string SwitchArgument(const Catalogue& catalogue, const Feature& feature, bool on);

// All that the config stands for: that argument, one that clears the opposite switch, and the
// feature's further options.
std::vector<std::string> ConfigArguments(const Catalogue& catalogue, const Feature& feature,
                                         bool on);

}  // namespace tfconfig
