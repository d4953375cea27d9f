// The text of the local bazelrc, checked against the workspace's own rc files.
#pragma once

#include <string>
#include <vector>

#include "engine/configure/values.h"
#include "engine/solver/request.h"
#include "service/workspace/project.h"

namespace tfconfig {

struct LocalBazelrc {
  std::string text;
  // What Bazel will not get as it is meant, whatever that file says.
  std::vector<Diagnostic> misfits;
};

// `requests` are those of the solution.
LocalBazelrc PlanLocalBazelrc(const Project& project, const Requests& requests,
                              const Configuration& assumed, const SettingValues& values,
                              Diagnostics& diagnostics);

}  // namespace tfconfig
