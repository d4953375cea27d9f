// Small operations on text that several layers need.
#pragma once

#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "engine/base/lists.h"

namespace tfconfig {

// Debian's Abseil has a string_view of its own, and its string functions take no other.
using absl::string_view;

bool IsUtf8(string_view text);

// `text` with invalid UTF-8 and control characters other than tab replaced by U+FFFD, so that it
// is safe in a terminal and in JSON.
std::string Printable(string_view text);

// The number of characters in `text`.
int Width(string_view text);

// Where the character at this index starts, or the end. `text` must be UTF-8.
size_t OffsetOfCharacter(string_view text, int index);

// `text` followed by spaces up to `width` characters.
std::string Padded(string_view text, int width);

string_view WithoutBom(string_view text);

// `text` with the line ends of the first line of `model`.
std::string WithLineEndsOf(string_view model, string_view text);

// "a", "a and b", "a, b and c".
std::string ListInWords(const std::vector<std::string>& items, string_view conjunction = "and");

// "more than 25,000", "more than 30 million".
std::string MoreThan(int64_t cap);
// "2,000". From a million on, only the millions count.
std::string InFigures(int64_t number);
// "4 MiB".
std::string InMebibytes(size_t bytes);

// "1 file", "2 files".
std::string Counted(size_t count, string_view noun);

}  // namespace tfconfig
