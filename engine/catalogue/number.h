// Whole numbers, as settings have them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "engine/base/text.h"

namespace tfconfig {

// Both ends are in it.
struct NumberRange {
  // CMake compares numbers as doubles, which are exact this far.
  static constexpr int64_t kLargest = 999'999'999'999'999;

  int64_t low = -kLargest;
  int64_t high = kLargest;

  bool Has(int64_t number) const { return low <= number && number <= high; }
  bool operator==(const NumberRange&) const = default;
};

// Digits, after an optional minus sign.
bool IsNumber(string_view text);

// Empty if it is none, or beyond any range.
std::optional<int64_t> ParseNumber(string_view text);

// "a whole number from 20 to 200", "a whole number of at least 20".
std::string NumbersInWords(const std::optional<NumberRange>& range);

}  // namespace tfconfig
