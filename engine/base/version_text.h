// Versions as text: numbers joined by dots.
#pragma once

#include <string>

#include "engine/base/text.h"

namespace tfconfig {

// "12", "12.10", "18.1.5063045".
bool IsVersion(string_view text);

// The version that follows the first `label` in `text` that has one, after any blanks. Else empty.
std::string VersionAfter(string_view text, string_view label);

// Its first `count` numbers.
std::string ShortVersion(string_view version, int count);

// Negative, zero or positive. Only as many numbers count as `wanted` has: 17.0.6 equals 17.
int CompareVersions(string_view version, string_view wanted);

// An order for sorting, in which all numbers count.
bool IsOlder(string_view version, string_view other);

}  // namespace tfconfig
