// A configuration as flags on a command line, for a checkout without anyone's saved switches.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "engine/solver/configuration.h"
#include "service/workspace/project.h"

namespace tfconfig {

// Each gives words, and none for a build system that the catalogue leaves out.
// They also make false the probes that are. Where one is true that cannot be in that build, the
// switches that need it are left out.
class BuildFlags {
 public:
  explicit BuildFlags(const Project& project);

  // Reports a switch that the workspace has no way to express.
  std::vector<std::string> ForBazel(const Configuration& wanted, Diagnostics& diagnostics) const;
  std::vector<std::string> ForCmake(const Configuration& wanted) const;

 private:
  const Project& project_;
  const Catalogue& catalogue_;
  // Set where the builds follow the workspace's own files, and not generated ones.
  std::shared_ptr<const OwnRc> own_rc_;
};

}  // namespace tfconfig
