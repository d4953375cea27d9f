// Comments that silence findings:
//
//   # tfconfig: ignore=ambiguous-select,dead-branch   on a line, or in the comments right above it
//   # tfconfig: ignore-file=undefined-config          anywhere in the file
#pragma once

#include "engine/host/host.h"
#include "engine/lint/lint.h"

namespace tfconfig::lint {

// Removes the findings that a comment at their place names, and returns how many.
int ApplySuppressions(const Host& host, const std::string& workspace,
                      std::vector<Finding>& findings);

}  // namespace tfconfig::lint
