// A workspace with its conditions and its real builds: what lint and import start from.
#pragma once

#include "engine/builds/bazel/builds.h"
#include "engine/builds/options/bazel_build.h"

namespace tfconfig::lint {

struct Model {
  // `catalogue` may be null.
  Model(const Host& host, const std::string& root, BazelVersion version,
        const std::map<std::string, std::string>& repositories, const Catalogue* catalogue);
  Model(const Model&) = delete;
  Model& operator=(const Model&) = delete;

  tfconfig::options::BazelInput InputForSurvey();

  const WorkspaceRc rc;
  const bazel::RcConfigs configs;
  bazel::Workspace workspace;
  bazel::Logic logic;
  bazel::Options options;
  bazel::Conditions conditions;
  const PlatformTable table;
  const Builds builds;

 private:
  Builds MakeBuilds(BazelVersion version, const Catalogue* catalogue);
};

}  // namespace tfconfig::lint
