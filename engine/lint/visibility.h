// Whether a package may use a target.
#pragma once

#include "engine/builds/bazel/package_set.h"

namespace tfconfig::lint {

// `audience` is the target's visibility. True also where a package_group cannot be read.
bool MaySee(const bazel::PackageSet& loaded, const bazel::Package& user,
            const bazel::Package& owner, const std::vector<std::string>& audience);

}  // namespace tfconfig::lint
