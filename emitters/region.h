// Generated text inside a hand-written file, between two comment lines in that file's style:
//
//   # tfconfig: begin bazelrc
//   # tfconfig: end bazelrc
#pragma once

#include <string>
#include <vector>

#include "engine/base/diagnostic.h"
#include "engine/catalogue/catalogue.h"

namespace tfconfig {

struct Region {
  const Emitter* emitter;
  Location marker;  // The one that begins it.
  size_t begin;     // Offsets of the text between the two marker lines.
  size_t end;

  string_view text() const { return string_view(marker.file->text()).substr(begin, end - begin); }
};

// In the order of the file. Reports markers that do not pair up.
std::vector<Region> FindRegions(const SourceFile& file, Diagnostics& diagnostics);

// The stamp and the text, with the comment signs, indentation and line ends of the first marker.
std::string FitToRegion(string_view stamp, string_view text, const Region& region);

// What to do about a file that lacks the region for this output.
std::string AdviceOnMarkers(const Emitter& emitter);

}  // namespace tfconfig
