#include "engine/catalogue/number.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"

namespace tfconfig {

bool IsNumber(string_view text) {
  absl::ConsumePrefix(&text, "-");
  return !text.empty() && std::ranges::all_of(text, absl::ascii_isdigit);
}

std::optional<int64_t> ParseNumber(string_view text) {
  int64_t number = 0;
  if (!IsNumber(text) || !absl::SimpleAtoi(text, &number) || !NumberRange().Has(number))
    return std::nullopt;
  return number;
}

std::string NumbersInWords(const std::optional<NumberRange>& range) {
  constexpr string_view kStart = "a whole number";
  if (!range) return std::string(kStart);
  const bool has_low = range->low > -NumberRange::kLargest;
  const bool has_high = range->high < NumberRange::kLargest;
  if (has_low && has_high) return absl::StrCat(kStart, " from ", range->low, " to ", range->high);
  if (has_high) return absl::StrCat(kStart, " of at most ", range->high);
  if (has_low) return absl::StrCat(kStart, " of at least ", range->low);
  return absl::StrCat(kStart, " of up to 15 digits");
}

}  // namespace tfconfig
