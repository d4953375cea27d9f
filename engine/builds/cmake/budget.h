// Counts the work of running CMake files, so that it ends at the same command on every machine.
#pragma once

#include <string>

#include "engine/base/text.h"

namespace tfconfig::cmake {

class Budget {
 public:
  // A step is about the time and the memory of copying one short element of a list.
  static size_t StepsToCopy(string_view text) { return 1 + text.size() / 32; }
  static size_t StepsToScan(string_view text) { return 1 + text.size() / 8; }

  // False once any limit is passed. A loop that multiplies work must then end.
  bool Spend(size_t steps) {
    steps_ += steps;
    if (steps_ > kMaxSteps) Pass("take more than 10 million steps");
    return !is_spent();
  }

  // `limit` continues "the CMake files ...". The first one counts.
  void Pass(string_view limit) {
    if (limit_.empty()) limit_ = std::string(limit);
  }

  bool is_spent() const { return !limit_.empty(); }
  const std::string& limit() const { return limit_; }

 private:
  static constexpr size_t kMaxSteps = 10'000'000;

  size_t steps_ = 0;
  std::string limit_;
};

}  // namespace tfconfig::cmake
