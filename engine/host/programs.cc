#include "engine/host/programs.h"

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "engine/base/path.h"

namespace tfconfig {

std::string WithSlashes(const Host& host, string_view path) {
  return host.Describe().IsWindows() ? absl::StrReplaceAll(path, {{"\\", "/"}}) : std::string(path);
}

std::string PathFromHere(const Host& host, string_view typed) {
  const std::string here = host.CurrentDirectory();
  if (!host.Describe().IsWindows()) return JoinPath(here, typed);
  // In "C:\my folder\", as completion writes it, the last backslash makes the quote part of the
  // word.
  const std::string slashed = WithSlashes(host, absl::StripSuffix(typed, "\""));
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

std::vector<std::string> FoldersIn(const Host& host, const std::string& variable) {
  std::string folders = WithSlashes(host, host.Environment(variable).value_or(""));
  if (!host.Describe().IsWindows()) return absl::StrSplit(folders, ':', absl::SkipEmpty());
  std::erase(folders, '"');  // Some installers quote a folder that has a space.
  return absl::StrSplit(folders, ';', absl::SkipEmpty());
}

std::optional<std::string> ProgramAt(const Host& host, const std::string& path) {
  if (host.Describe().IsWindows()) {
    for (const char* extension : {".exe", ".bat", ".cmd"}) {
      if (host.IsProgram(path + extension)) return path + extension;
    }
  }
  return host.IsProgram(path) ? std::optional(path) : std::nullopt;
}

std::optional<std::string> FindProgram(const Host& host, string_view name) {
  for (const std::string& folder : FoldersIn(host, "PATH")) {
    if (!IsAbsolutePath(folder)) continue;
    if (auto program = ProgramAt(host, JoinPath(folder, name))) return program;
  }
  return std::nullopt;
}

}  // namespace tfconfig
