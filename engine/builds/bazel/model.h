// A workspace with its conditions and its real builds: what lint and import start from.
#pragma once

#include "engine/builds/bazel/builds.h"
#include "engine/builds/bazel/conditions.h"
#include "engine/catalogue/catalogue.h"

namespace tfconfig::bazel {

struct Model {
  // `catalogue` may be null.
  Model(const Host& host, const std::string& root, BazelVersion version,
        const std::map<std::string, std::string>& repositories, const Catalogue* catalogue);
  Model(const Model&) = delete;
  Model& operator=(const Model&) = delete;

  const WorkspaceRc rc;
  const RcConfigs configs;
  PackageSet loaded;
  FlagLogic logic;
  Flags options;
  Conditions conditions;
  const PlatformTable table;
  const Builds builds;

 private:
  Builds MakeBuilds(BazelVersion version, const Catalogue* catalogue);
};

}  // namespace tfconfig::bazel
