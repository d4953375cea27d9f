// The targets that carry a feature's switches, and those that keep its old names working.
#pragma once

#include <string>
#include <vector>

#include "emitters/bazel_logic.h"

namespace tfconfig {

// What to tell the user while the key matches.
struct Notice {
  std::string key;
  std::string text;
};

// A setting for on and one for off, which the arguments of former names also match. Returns a
// notice for each such argument.
std::vector<Notice> DefineSwitches(const Catalogue& catalogue, const Feature& feature,
                                   BazelLogic& logic);

// An alias for each target that the feature had under a former name.
void DefineOldTargets(const Catalogue& catalogue, const Feature& feature, BazelLogic& logic);

void DefineDeprecated(string_view name, const std::string& actual, const std::string& message,
                      BazelLogic& logic);

// Only a rule can print, and only a .bzl file can define one.
bool GivesNotices(const Catalogue& catalogue);

// Returns the label of a target that prints the notices.
std::string DefineNotices(const Feature& feature, const std::vector<Notice>& notices,
                          BazelLogic& logic);

}  // namespace tfconfig
