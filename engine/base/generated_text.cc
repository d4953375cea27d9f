#include "engine/base/generated_text.h"

#include <algorithm>
#include <optional>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "engine/base/path.h"

namespace tfconfig {
namespace {

constexpr string_view kTag = "tfconfig:";
constexpr string_view kBeforeCatalogue = " from ";

string_view FirstLineOf(string_view text) { return text.substr(0, text.find('\n')); }

std::string StampEnd(string_view path) {
  return absl::StrCat(" as ", PlainPath(path), ". Do not edit.");
}

bool IsCommentSyntax(string_view text) {
  return std::ranges::all_of(text, [](char c) { return absl::StrContains(" \t#/*<!->;%:.", c); });
}

// A marker is a whole line, so that prose about markers is not one.
std::optional<Marker> ParseMarker(const Location& tag) {
  const string_view line = tag.file->Line(tag.line);
  const size_t start = tag.column - 1;
  const std::vector<string_view> words = absl::StrSplit(
      line.substr(start + kTag.size()), absl::ByAnyChar(" \t-*/>"), absl::SkipEmpty());
  if (!IsCommentSyntax(line.substr(0, start)) || words.empty()) return std::nullopt;
  const std::string edge = absl::AsciiStrToLower(words[0]);
  if (edge != "begin" && edge != "end") return std::nullopt;
  const bool is_exact =
      words.size() == 2 && words[0] == edge && absl::StartsWith(line.substr(start), kTag);
  return Marker{edge == "begin", is_exact ? words[1] : "", tag};
}

}  // namespace

std::vector<Marker> FindMarkers(const SourceFile& file) {
  const string_view text = file.text();
  std::vector<Marker> markers;
  for (size_t end = text.find(kTag.back()); end != string_view::npos;
       end = text.find(kTag.back(), end + 1)) {
    if (!absl::EndsWithIgnoreCase(text.substr(0, end + 1), kTag)) continue;
    if (const auto marker = ParseMarker(file.LocationOf(end + 1 - kTag.size())))
      markers.push_back(*marker);
    end = std::min(text.find('\n', end), text.size());  // Only the first of a line can be a marker.
  }
  return markers;
}

std::string Stamp(string_view catalogue, string_view path) {
  return absl::StrCat(kStampStart, TFCONFIG_VERSION, kBeforeCatalogue, PlainPath(catalogue),
                      StampEnd(path));
}

bool HasStamp(string_view text, string_view catalogue, string_view path) {
  return absl::StrContains(text,
                           absl::StrCat(kBeforeCatalogue, PlainPath(catalogue), StampEnd(path)));
}

std::string PlainPath(string_view path) {
  std::string plain(path);
  std::ranges::replace_if(
      plain, [](char c) { return !absl::ascii_isalnum(c) && !absl::StrContains(" +-./", c); }, '_');
  return plain;
}

std::optional<StampedPaths> ReadStamp(string_view text, string_view path) {
  const string_view line = FirstLineOf(text.substr(std::min(text.find(kStampStart), text.size())));
  const size_t before = line.find(kBeforeCatalogue);
  if (before == string_view::npos) return std::nullopt;
  const string_view rest = line.substr(before + kBeforeCatalogue.size());
  for (std::string folder = ParentPath(path);; folder = ParentPath(folder)) {
    const size_t end = rest.find(StampEnd(RelativePath(path, folder)));
    if (end != string_view::npos) return StampedPaths{folder, std::string(rest.substr(0, end))};
    if (folder == ParentPath(folder)) return std::nullopt;
  }
}

string_view StampedRelease(string_view text) {
  const string_view line = FirstLineOf(text);
  const size_t start = line.find(kStampStart);
  if (start == string_view::npos) return "";
  const string_view rest = line.substr(start + kStampStart.size());
  return rest.substr(0, rest.find(' '));
}

std::string Restamped(string_view text) {
  const string_view release = StampedRelease(text);
  std::string restamped(text);
  if (!release.empty())
    restamped.replace(release.data() - text.data(), release.size(), TFCONFIG_VERSION);
  return restamped;
}

bool IsGenerated(string_view text) {
  return !StampedRelease(text).empty() || absl::StrContains(FirstLineOf(text), kLocalFileMark);
}

bool GeneratedText::Holds(const SourceFile& file, size_t offset) {
  const auto [entry, is_new] = edges_.try_emplace(&file);
  std::vector<size_t>& edges = entry->second;
  if (is_new && IsGenerated(file.text())) {
    edges = {0};
  } else if (is_new) {
    for (const Marker& marker : FindMarkers(file)) {
      if (!marker.kind.empty() && marker.begins == (edges.size() % 2 == 0))
        edges.push_back(file.OffsetOf(marker.location));
    }
  }
  return (std::ranges::upper_bound(edges, offset) - edges.begin()) % 2 == 1;
}

}  // namespace tfconfig
