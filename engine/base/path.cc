#include "engine/base/path.h"

#include <filesystem>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"

namespace tfconfig {
namespace {

std::filesystem::path AsPath(string_view text) { return {text.begin(), text.end()}; }

}  // namespace

bool IsAbsolutePath(string_view path) {
  return absl::StartsWith(path, "/") ||
         (path.size() > 2 && absl::ascii_isalpha(path[0]) && path.substr(1, 2) == ":/");
}

std::string JoinPath(string_view base, string_view path) {
  if (IsAbsolutePath(path)) base = "";
  std::string joined = (AsPath(base) / AsPath(path)).lexically_normal().generic_string();
  if (joined.size() > 1 && joined.back() == '/') joined.pop_back();
  return joined == "." ? "" : joined;
}

std::string ParentPath(string_view path) { return AsPath(path).parent_path().generic_string(); }

std::string BaseName(string_view path) { return AsPath(path).filename().generic_string(); }

std::string RelativePath(string_view path, string_view base) {
  return AsPath(path).lexically_relative(AsPath(base)).generic_string();
}

bool IsWithin(string_view path, string_view folder) {
  const std::string way = RelativePath(path, folder);
  return !way.empty() && way != ".." && !absl::StartsWith(way, "../");
}

}  // namespace tfconfig
