// A workspace with its conditions and its real builds: what lint and import start from.
#pragma once

#include "engine/builds/bazel/builds.h"
#include "engine/builds/bazel/conditions.h"
#include "engine/catalogue/catalogue.h"

namespace tfconfig::bazel {

struct Model {
  struct Input {
    std::string root;
    BazelVersion version = kNewestBazel;
    std::map<std::string, std::string> repositories;  // Folders by name.
    const Catalogue* catalogue = nullptr;
    bool is_version_stated = false;
    std::vector<Platform> offered;  // Beyond those that the workspace offers.
    // Whether it may hold what is not certain, or differs between machines: flags that are computed
    // or hold labels, settings under an unknown `if`, placeholders, and fetched repositories. Lint
    // weighs those. Nothing is written from such a model.
    bool admits_guesses = false;
    std::shared_ptr<const FileTree> tree;  // If it has been listed already.
    bool loads_packages = true;
  };

  Model(const Host& host, const Input& input);
  Model(const Model&) = delete;
  Model& operator=(const Model&) = delete;

  const WorkspaceRc rc;
  const RcConfigs configs;
  PackageSet loaded;
  FlagLogic logic;
  Flags options;
  Conditions conditions;
  const PlatformTable table;
  Builds builds;

 private:
  Builds MakeBuilds(const Input& input);
};

}  // namespace tfconfig::bazel
