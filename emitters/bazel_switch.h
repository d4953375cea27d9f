#pragma once

#include <string>
#include <vector>

#include "engine/solver/meaning.h"

namespace tfconfig {

// The one argument that sets a switch: "--define=no_nccl_support=true".
std::string SwitchArgument(const Catalogue& catalogue, const Feature& feature, bool on);
std::string SwitchArgument(const Catalogue& catalogue, const FeatureNames& names, bool on);

// The former names under which another argument set that switch, each argument once.
std::vector<const FeatureNames*> OldSwitches(const Catalogue& catalogue, const Feature& feature,
                                             bool on);

// All that the config stands for: that argument, those that clear the opposite switch, and the
// feature's further options.
std::vector<std::string> ConfigArguments(const Catalogue& catalogue, const Feature& feature,
                                         bool on);

// An rc has no conditions, so a default's further options need its config, which also sets its
// switch. Whether the feature has a third config, to put that switch back to auto.
bool HasAutoConfig(const Feature& feature);

// No name in a catalogue has a colon, so this one is free.
std::string AutoConfig(const Feature& feature);
std::string AutoArgument(const Catalogue& catalogue, const Feature& feature);

// The arguments that put the switch back to auto, whatever has set it.
std::vector<std::string> ResetArguments(const Catalogue& catalogue, const Feature& feature);

// The arguments that give a configuration's switches, and the options of its features, in a
// workspace with the generated files.
std::vector<std::string> ArgumentsFor(const Catalogue& catalogue,
                                      const Configuration& configuration);

// A retired feature keeps its switches, so that setting one can be answered.
Feature AsFeature(const Retired& retired);

}  // namespace tfconfig
