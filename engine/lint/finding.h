#pragma once

#include <string>
#include <vector>

#include "engine/base/diagnostic.h"

namespace tfconfig::lint {

struct Finding {
  Diagnostic diagnostic;
  // What it is about, in words that stay the same when lines move. With the rule and the file, a
  // baseline knows the finding by it.
  std::string subject;
  // Files besides those of its places, a change to which may have caused it.
  std::vector<std::string> causes;
  // Whether its rule may report other subjects at the same place.
  bool shares_place = false;
  // False for one past the cap, which needs no notes.
  bool is_kept = true;
};

}  // namespace tfconfig::lint
