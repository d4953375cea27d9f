#include "emitters/region.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "engine/base/spelling.h"

namespace tfconfig {
namespace {

constexpr string_view kTag = "tfconfig:";

struct Marker {
  bool begins;
  string_view kind;
};

bool IsCommentSyntax(string_view text) {
  return std::ranges::all_of(text, [](char c) { return absl::StrContains(" \t#/*<!->;%:.", c); });
}

// A marker is a whole line, so that prose about markers is not one.
std::optional<Marker> ParseMarker(string_view line, size_t tag) {
  const std::vector<string_view> words =
      absl::StrSplit(line.substr(tag + kTag.size()), absl::ByAnyChar(" \t-*/>"), absl::SkipEmpty());
  if (!IsCommentSyntax(line.substr(0, tag)) || words.size() != 2 ||
      (words[0] != "begin" && words[0] != "end")) {
    return std::nullopt;
  }
  return Marker{words[0] == "begin", words[1]};
}

}  // namespace

std::vector<Region> FindRegions(const SourceFile& file, Diagnostics& diagnostics) {
  const string_view text = file.text();
  std::vector<Region> regions;
  std::optional<Region> open;
  const auto report_open = [&] {
    diagnostics.Error("region", open->marker, "this region never ends",
                      absl::StrCat("add a comment line 'tfconfig: end ", NameOf(open->kind), "'"));
  };
  // Only the first tag of a line can be a marker.
  for (size_t at = text.find(kTag); at != string_view::npos;
       at = text.find(kTag, text.find('\n', at))) {
    const Location location = file.LocationOf(at);
    const std::optional<Marker> marker = ParseMarker(file.Line(location.line), location.column - 1);
    if (!marker) continue;
    const auto* name = std::ranges::find(kOutputNames, marker->kind);
    if (name == kOutputNames.end()) {
      const std::vector<std::string> names(kOutputNames.begin(), kOutputNames.end());
      diagnostics.Error("region", location, absl::StrCat("unknown output '", marker->kind, "'"),
                        DidYouMean(marker->kind, names, "the outputs are " + ListInWords(names)));
      continue;
    }
    const auto kind = static_cast<OutputKind>(name - kOutputNames.begin());
    if (marker->begins) {
      if (open) report_open();
      if (std::ranges::count(regions, kind, &Region::kind) > 0) {
        diagnostics.Error("region", location, absl::StrCat("a second region for ", *name),
                          "keep one of the two");
      }
      open = Region{kind, location, file.OffsetOf({&file, location.line + 1, 1})};
    } else if (open && open->kind == kind) {
      open->end = file.OffsetOf({&file, location.line, 1});
      regions.push_back(*open);
      open.reset();
    } else {
      diagnostics.Error("region", location, "this ends a region that has not begun",
                        absl::StrCat("add a comment line 'tfconfig: begin ", *name, "' above it"));
    }
  }
  if (open) report_open();
  return regions;
}

std::string FitToRegion(string_view text, const Region& region) {
  const SourceFile& file = *region.marker.file;
  const string_view marker =
      string_view(file.text()).substr(file.OffsetOf({&file, region.marker.line, 1}));
  const string_view indent = marker.substr(0, marker.find_first_not_of(" \t"));
  std::string indented;
  for (const string_view line : absl::StrSplit(text, '\n')) {
    absl::StrAppend(&indented, line.empty() ? "" : indent, line, "\n");
  }
  indented.pop_back();
  return WithLineEndsOf(marker, indented);
}

std::string WithLineEndsOf(string_view model, string_view text) {
  const bool is_crlf = absl::EndsWith(model.substr(0, model.find('\n')), "\r");
  return is_crlf ? absl::StrReplaceAll(text, {{"\n", "\r\n"}}) : std::string(text);
}

}  // namespace tfconfig
