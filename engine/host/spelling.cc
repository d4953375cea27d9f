#include "engine/host/spelling.h"

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "engine/base/path.h"

namespace tfconfig {

std::string WithSlashes(const Host& host, string_view path) {
  return host.Describe().IsWindows() ? FromWindows(path) : std::string(path);
}

std::string PathFromHere(const Host& host, string_view typed) {
  const std::string here = host.CurrentDirectory();
  if (!host.Describe().IsWindows()) return JoinPath(here, typed);
  const std::string slashed = WithSlashes(host, typed);
  string_view path = slashed;
  if (absl::ConsumePrefix(&path, "//?/UNC/")) return JoinPath(absl::StrCat("//", path), "");
  absl::ConsumePrefix(&path, "//?/");
  if (RootOf(path) == "/") return JoinPath(RootOf(here), path.substr(1));
  if (IsAbsolutePath(path)) return JoinPath(path, "");
  // "D:folder" starts from the current folder only if that is on D.
  const std::string drive = absl::StrCat(path.substr(0, 2), "/");
  if (!IsAbsolutePath(drive) || path.empty()) return JoinPath(here, path);
  return JoinPath(absl::StartsWithIgnoreCase(here, drive) ? here : drive, path.substr(2));
}

std::optional<std::string> OtherSpellingOnDisk(const Host& host, const std::string& root,
                                               string_view path) {
  if (!host.Describe().IgnoresCase() || IsAbsolutePath(path)) return std::nullopt;
  const std::string written = JoinPath(root, path);
  const std::string real = host.RealPath(written);
  if (real == written || !absl::EqualsIgnoreCase(real, WithSlashes(host, written)))
    return std::nullopt;
  return RelativePath(real, root);
}

}  // namespace tfconfig
