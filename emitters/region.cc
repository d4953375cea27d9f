#include "emitters/region.h"

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "emitters/emitters.h"
#include "engine/base/generated_text.h"
#include "engine/base/suggestions.h"

namespace tfconfig {
std::vector<Region> FindRegions(const SourceFile& file, Diagnostics& diagnostics) {
  std::vector<Region> regions;
  std::optional<Region> open;
  const bool is_generated = IsGenerated(file.text());
  const auto report_open = [&] {
    diagnostics.Error("region", open->marker, "this region never ends",
                      absl::StrCat("add a comment line 'tfconfig: end ", open->emitter->name, "'"));
  };
  for (const Marker& marker : FindMarkers(file)) {
    const Location& location = marker.location;
    if (marker.kind.empty()) {
      if (open || is_generated) continue;  // It is then the text of someone's help.
      diagnostics.Error("region", location, "this is almost a marker",
                        absl::StrCat("write 'tfconfig: ", marker.begins ? "begin" : "end",
                                     " OUTPUT' in lower case and alone on its line, with an "
                                     "OUTPUT such as bazelrc or cmake"));
      continue;
    }
    const Emitter* emitter = FindEmitter(marker.kind);
    if (emitter == nullptr) {
      const std::vector<std::string> names = NamesIn(AllEmitters());
      diagnostics.Error("region", location, absl::StrCat("unknown output '", marker.kind, "'"),
                        DidYouMean(marker.kind, names, "the outputs are " + ListInWords(names)));
      continue;
    }
    if (marker.begins) {
      if (open) report_open();
      if (Contains(regions, emitter, &Region::emitter)) {
        diagnostics.Error("region", location, absl::StrCat("a second region for ", marker.kind),
                          "keep one of the two");
      }
      open = Region{emitter, location, file.OffsetOf({&file, location.line + 1, 1})};
    } else if (open && open->emitter == emitter) {
      open->end = file.OffsetOf({&file, location.line, 1});
      regions.push_back(*open);
      open.reset();
    } else {
      diagnostics.Error(
          "region", location, "this ends a region that has not begun",
          absl::StrCat("add a comment line 'tfconfig: begin ", marker.kind, "' above it"));
    }
  }
  if (open) report_open();
  return regions;
}

std::string FitToRegion(string_view stamp, string_view text, const Region& region) {
  const SourceFile& file = *region.marker.file;
  const string_view marker =
      string_view(file.text()).substr(file.OffsetOf({&file, region.marker.line, 1}));
  const string_view indent = marker.substr(0, marker.find_first_not_of(" \t"));
  const string_view comment = file.Line(region.marker.line);
  const size_t kind_end = comment.rfind(region.emitter->name) + region.emitter->name.size();
  std::string indented =
      absl::StrCat(comment.substr(0, region.marker.column - 1), stamp,
                   absl::StripTrailingAsciiWhitespace(comment.substr(kind_end)), "\n");
  for (const string_view line : absl::StrSplit(text, '\n')) {
    absl::StrAppend(&indented, line.empty() ? "" : indent, line, "\n");
  }
  indented.pop_back();
  return WithLineEndsOf(marker, indented);
}

std::string AdviceOnMarkers(const Emitter& emitter) {
  return absl::StrCat("add the comment lines 'tfconfig: begin ", emitter.name,
                      "' and 'tfconfig: end ", emitter.name, "' to it");
}

}  // namespace tfconfig
