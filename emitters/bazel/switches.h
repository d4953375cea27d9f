// The Bazel arguments that set the switch of a feature or a setting, and carry a feature's options.
#pragma once

#include <string>
#include <vector>

#include "engine/solver/configuration.h"

namespace tfconfig {

// The one argument that sets a switch: "--define=no_nccl_support=true".
std::string SwitchArgument(const Catalogue& catalogue, const Feature& feature, bool on);
std::string SwitchArgument(const Catalogue& catalogue, const FeatureNames& names, bool on);

// All that a generated config stands for: that argument, those that clear the feature's other
// switches, and OptionArguments.
std::vector<std::string> ConfigArguments(const Catalogue& catalogue, const Feature& feature,
                                         bool on);

// For a soft feature that is switched on and stays off: the switch, without the options for on.
std::vector<std::string> IgnoredArguments(const Catalogue& catalogue, const Feature& feature);

// The side's `in_tree`, else the opposite of the other's. Empty if there is neither.
std::optional<std::string> SignInTree(const Feature& feature, bool on);

// As ConfigArguments, for a workspace whose hand-written settings test the defines.
std::vector<std::string> TreeArguments(const Catalogue& catalogue, const Feature& feature, bool on);

// The define by which the generated targets know whether a build has the options of that side.
std::string OptionsMark(const Catalogue& catalogue, const BazelSide& side, bool is_set);

// The further options of one side, and their marks.
std::vector<std::string> OptionArguments(const Catalogue& catalogue, const Feature& feature,
                                         bool on);

// Whether each side's options override all of the other's, so that either can follow the other.
bool HasReversibleOptions(const Feature& feature);

// An rc has no conditions, so a default's further options need its config, which also sets its
// switch. A feature with options thus has a third config, to put that switch back to auto.
bool HasAutoConfig(const Feature& feature);

// No name in a catalogue has a colon, so this one is free.
std::string AutoConfig(const Feature& feature);

// The arguments that put the switch back to auto, whatever has set it.
std::vector<std::string> ResetArguments(const Catalogue& catalogue, const Feature& feature);
std::vector<std::string> ResetArguments(const Catalogue& catalogue, const Selection& selection);

// "--define=blas" or "--//tfconfig:blas".
std::string SwitchName(const Catalogue& catalogue, const Selection& selection);

// The one argument that gives a setting a value: "--define=blas=mkl".
std::string ValueArgument(const Catalogue& catalogue, const Selection& selection,
                          const std::string& text);

// For people: "--define=blas=eigen|mkl", "--//tfconfig:width=NUMBER".
std::string SwitchPattern(const Catalogue& catalogue, const Selection& selection);

// ValueArgument, and what makes it a request even if an existing flag has it as its default.
std::vector<std::string> ValueArguments(const Catalogue& catalogue, const Selection& selection,
                                        const std::string& text);

// Hand-written targets may read a define that the catalogue writes as an rc line.
bool HasDefaultInRc(const Selection& selection);

// Makes a probe false.
std::string WithoutArgument(const Catalogue& catalogue, AtomId probe);

// The arguments that give a configuration's switches, and the options of its features, in a
// workspace with the generated files.
std::vector<std::string> ArgumentsFor(const Catalogue& catalogue,
                                      const Configuration& configuration);

// Whether the argument changes what repository rules see, so that `query` and `fetch` need it too.
bool IsForRepositories(string_view argument);

// A retired feature keeps its switches, so that setting one can be answered.
Feature AsFeature(const Retired& retired);

}  // namespace tfconfig
