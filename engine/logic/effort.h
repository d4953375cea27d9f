// Counts the work of asking about formulas. Aliases can spell any puzzle, and lint has to end. It
// counts instead of timing, so that every machine stops at the same place.
//
//   int64_t steps = 1'000'000;
//   const bool has_ended = logic.effort().Within(steps, [&] { ... });
#pragma once

#include <cstdint>

#include "absl/functional/function_ref.h"

namespace tfconfig::bazel {

class Effort {
 public:
  // Runs `work`, and takes what it spends from `steps`. Stops it if they run out, and then is
  // false.
  bool Within(int64_t& steps, absl::FunctionRef<void()> work) {
    left_ = &steps;
    try {
      work();
    } catch (const Spent&) {
      steps = -1;
    }
    left_ = nullptr;
    return steps >= 0;
  }

  // A step is about as long as one of Starlark's. Outside Within, this does nothing.
  void Spend(uint64_t steps) {
    if (left_ == nullptr) return;
    *left_ -= static_cast<int64_t>(steps);
    if (*left_ < 0) throw Spent();
  }

 private:
  struct Spent {};

  int64_t* left_ = nullptr;
};

}  // namespace tfconfig::bazel
