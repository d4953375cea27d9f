// The options of a Bazel build: the defines and flags that its settings test, the configs that set
// them, and what its selects make of them.
#pragma once

#include "engine/builds/bazel/conditions.h"
#include "engine/builds/bazel/model.h"
#include "engine/builds/options/option.h"
#include "engine/syntax/bazel/rc_configs.h"

namespace tfconfig::options {

struct BazelInput {
  explicit BazelInput(bazel::Model& model);

  // Takes the defaults as another module has them, which does not read the rc files.
  void LeaveOutRc();

  bazel::PackageSet& loaded;
  const bazel::RcConfigs& configs;
  bazel::Flags& flags;
  bazel::Conditions& conditions;
  const PlatformTable& table;
  std::vector<Assignment> rows;            // What a plain build sees, for each row of the table.
  Assignment from_rc;                      // What LeaveOutRc took from the first.
  std::set<std::string> platform_configs;  // Those that choose a platform, or are named for one.
  // Whether the project's settings on a define of the catalogue are only further readers of that
  // feature. Lint takes them as an option of their own, since they do not see its default.
  bool joins_readers = false;
};

// A config that only switches options.
struct Preset {
  std::string name;
  Location at;
  std::vector<std::pair<size_t, bool>> switches;  // An index of the options, and on or off.
};

struct BazelBuild : Build {
  std::vector<Preset> presets;
  std::map<std::string, std::string> platform_settings;  // The label of one named for a platform.
  PlatformSet tested_platforms = 0;                      // Where some setting matches.
};

// Without a catalogue, generated targets are no options.
BazelBuild BazelBuildOf(const BazelInput& input, const Catalogue* catalogue, Diagram& diagram);

}  // namespace tfconfig::options
