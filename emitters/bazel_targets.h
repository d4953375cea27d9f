// The generated package. The BUILD file is its text, and the macros name its keys.
#pragma once

#include <string>
#include <vector>

#include "emitters/emitters.h"

namespace tfconfig {

struct BazelTargets {
  std::string text;
  std::vector<std::vector<std::string>> reasons_to_be_off;  // By feature: labels, maybe ":name".
};

BazelTargets MakeBazelTargets(const EmitContext& context);

}  // namespace tfconfig
