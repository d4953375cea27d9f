// How work stops at a cap. Steps are counted, never timed, so every machine stops at the same
// place.
//
//   Budget budget(caps::kCmakeSteps, "the CMake files take");
//   budget.Spend(words.size());  // Throws PastCap once the steps are used up.
#pragma once

#include <cstdint>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "engine/base/caps.h"
#include "engine/base/place.h"

namespace tfconfig {

// Thrown at any cap that stops work. Code that can go on without that work catches it, and says
// what is left out. RunOperation reports the others.
struct PastCap : Remark {};

class Budget {
 public:
  Budget() = default;  // Without an end.
  // `subject` starts the message: "it takes".
  Budget(int64_t steps, string_view subject, std::string help = "")
      : left_(steps),
        message_(absl::StrCat(subject, " ", MoreThan(steps), " steps")),
        help_(std::move(help)) {}

  void Spend(uint64_t steps) {
    left_ -= static_cast<int64_t>(steps);
    if (left_ < 0) Stop();
  }
  int64_t left() const { return left_; }  // Negative once it has thrown.

 private:
  [[noreturn, gnu::noinline]] void Stop() const { throw PastCap{{{}, message_, help_}}; }

  int64_t left_ = INT64_MAX;
  std::string message_;
  std::string help_;
};

}  // namespace tfconfig
