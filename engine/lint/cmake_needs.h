// The targets, export sets and commands that a CMake project uses where it has not made them.
#pragma once

#include "engine/lint/cmake_build.h"

namespace tfconfig::lint {

struct UnmetNeed {
  const cmake::Need* need;
  Witness witness;
  bool is_certain = false;             // Nothing that was not followed is likely to make it.
  const cmake::Site* maker = nullptr;  // Null if nothing makes it anywhere.
  std::string meant;                   // Then perhaps a name that it is a near miss of.
};

// One for each name and command.
std::vector<UnmetNeed> FindUnmetNeeds(CmakeBuild& build);

}  // namespace tfconfig::lint
