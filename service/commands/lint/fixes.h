// Applies the edits that findings carry.
#pragma once

#include "engine/lint/lint.h"
#include "service/workspace/workspace.h"

namespace tfconfig {

struct Fixes {
  std::vector<Revision> revisions;
  int findings = 0;  // That they cure.
};

// A finding whose edits overlap those of an earlier one is left for the next round.
Fixes PlanFixes(const Workspace& workspace, const std::vector<lint::Finding>& findings,
                Diagnostics& diagnostics);

}  // namespace tfconfig
