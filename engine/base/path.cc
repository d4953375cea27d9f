#include "engine/base/path.h"

#include <algorithm>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"

namespace tfconfig {
namespace {

#ifdef _WIN32
constexpr bool kHasShares = true;
#else
constexpr bool kHasShares = false;
#endif

bool IsShare(string_view root) { return absl::StartsWith(root, "//"); }

std::vector<string_view> PartsBelowRoot(string_view path) {
  return absl::StrSplit(path.substr(RootOf(path).size()), '/', absl::SkipEmpty());
}

bool HaveOneRoot(string_view a, string_view b) {
  return absl::EqualsIgnoreCase(RootOf(a), RootOf(b));
}

}  // namespace

string_view RootOf(string_view path) {
  if (path.size() > 2 && absl::ascii_isalpha(path[0]) && path.substr(1, 2) == ":/") {
    return path.substr(0, 3);
  }
  if (kHasShares && IsShare(path)) {
    const size_t server_end = path.find('/', 2);
    if (server_end > 2 && server_end < path.size() - 1) {
      return path.substr(0, path.find('/', server_end + 1));
    }
  }
  return path.substr(0, absl::StartsWith(path, "/") ? 1 : 0);
}

bool IsAbsolutePath(string_view path) { return !RootOf(path).empty(); }

std::string FromWindows(string_view path) {
  std::string slashed = absl::StrReplaceAll(path, {{"\\", "/"}, {"\"", ""}});
  absl::StripTrailingAsciiWhitespace(&slashed);
  return slashed;
}

std::string JoinPath(string_view base, string_view path) {
  // A Bazel label looks like a share, and no project's file may make Windows log in to a server.
  if (IsShare(RootOf(path)) && !base.empty() && !HaveOneRoot(base, path)) path.remove_prefix(1);
  if (IsAbsolutePath(path)) base = "";
  const string_view root = RootOf(base.empty() ? path : base);
  std::vector<string_view> parts;
  for (const string_view side : {base, path}) {
    for (const string_view part : PartsBelowRoot(side)) {
      if (part == ".." && !parts.empty() && parts.back() != "..") {
        parts.pop_back();
      } else if (part != "." && (part != ".." || root.empty())) {
        parts.push_back(part);
      }
    }
  }
  return absl::StrCat(root, IsShare(root) && !parts.empty() ? "/" : "", absl::StrJoin(parts, "/"));
}

std::string ParentPath(string_view path) {
  const size_t last_kept = path.find_last_not_of('/', path.rfind('/'));
  const size_t size = absl::StrContains(path, '/') ? last_kept + 1 : 0;
  return std::string(path.substr(0, std::max(size, RootOf(path).size())));
}

std::string BaseName(string_view path) {
  return std::string(path.substr(std::max(path.rfind('/') + 1, RootOf(path).size())));
}

std::string RelativePath(string_view path, string_view base) {
  if (!HaveOneRoot(path, base))
    return std::string(IsAbsolutePath(base) && IsAbsolutePath(path) ? path : "");
  const std::vector<string_view> to = PartsBelowRoot(path);
  const std::vector<string_view> from = PartsBelowRoot(base);
  const auto [down, up] = std::mismatch(to.begin(), to.end(), from.begin(), from.end());
  const std::ptrdiff_t steps_up =
      (from.end() - up) - std::count(up, from.end(), ".") - 2 * std::count(up, from.end(), "..");
  if (steps_up < 0) return "";
  std::vector<string_view> way(steps_up, "..");
  way.insert(way.end(), down, to.end());
  return way.empty() ? "." : absl::StrJoin(way, "/");
}

bool IsWithin(string_view path, string_view folder) {
  const std::string way = RelativePath(path, folder);
  return !way.empty() && !IsAbsolutePath(way) && way != ".." && !absl::StartsWith(way, "../");
}

}  // namespace tfconfig
