#pragma once

#include "engine/builds/bazel/builds.h"

namespace tfconfig::lint {

// The platforms that the workspace has, and the others as far as the formula singles them out: a
// select that names Windows is for Windows, but one with a default is not therefore for FreeBSD.
// One of `configs` that is named for a platform singles that out too.
std::vector<const bazel::BuildPlatform*> PlatformsInPlay(
    const std::vector<bazel::BuildPlatform>& platforms,
    const std::vector<const bazel::NamedConfig*>& configs, const bazel::FlagLogic& logic,
    const Circuit& circuit);

}  // namespace tfconfig::lint
