// The repositories that Bazel has already fetched for a workspace.
#pragma once

#include <map>
#include <string>

#include "engine/syntax/bazel/rc_configs.h"

namespace tfconfig::bazel {

// Their folders by the names that the workspace knows them by. Looks in the vendor folder that the
// rc names, and in the output base that the link bazel-out leads to.
std::map<std::string, std::string> FindFetchedRepositories(const Host& host,
                                                           const std::string& root,
                                                           const RcConfigs& rc);

}  // namespace tfconfig::bazel
