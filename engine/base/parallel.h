// Spreads independent jobs over the machine's cores.
#pragma once

#include <cstddef>

#include "absl/functional/function_ref.h"

namespace tfconfig {

// Calls job(0) to job(count - 1), in any order, and returns when all are done. If a job
// throws, so does this.
void ParallelFor(size_t count, absl::FunctionRef<void(size_t)> job);

}  // namespace tfconfig
