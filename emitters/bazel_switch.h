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

// An rc has no conditions, so a default's further options need its config, which also sets its
// switch. Whether the feature has a third config, to put that switch back to auto.
bool HasAutoConfig(const Feature& feature);

// No name in a catalogue has a colon, so this one is free.
std::string AutoConfig(const Feature& feature);
std::string AutoArgument(const Catalogue& catalogue, const Feature& feature);

}  // namespace tfconfig
