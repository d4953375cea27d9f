// What is said about a place in a file, and changes to it.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "engine/base/source.h"

namespace tfconfig {

// A copy of all that is shown of a Location or a Span, so that it outlives the file.
struct Place {
  Place() = default;
  Place(const Location& location);  // NOLINT(google-explicit-constructor)
  Place(const Span& span);          // NOLINT(google-explicit-constructor)
  Place(const SourceFile* in, int at_line, int byte) : Place(Location{in, at_line, byte}) {}
  explicit Place(std::string path) : file(std::move(path)) {}

  std::string file;
  int line = 0;
  int column = 0;    // In characters, from 1.
  int end_line = 0;  // Just past a range. Zero for a single point.
  int end_column = 0;
  std::string source_line;
};

// A place and a message: a note, a doubt, something that was left out, or a fault of syntax.
struct Remark {
  Place place;
  std::string message;
  std::string help;
};

// Puts text in place of a span, which may be empty.
struct Edit {
  Edit(const Span& span, std::string replacement)
      : place(span), begin(span.begin), end(span.end), text(std::move(replacement)) {}

  Place place;
  size_t begin;
  size_t end;
  std::string text;
};

// The edits are in the order of the text, and do not overlap.
std::string Edited(string_view text, const std::vector<Edit>& edits);

}  // namespace tfconfig
