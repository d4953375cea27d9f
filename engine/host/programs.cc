#include "engine/host/programs.h"

#include "absl/strings/str_split.h"
#include "engine/base/path.h"
#include "engine/host/spelling.h"

namespace tfconfig {

std::vector<std::string> FoldersIn(const Host& host, const std::string& variable) {
  return absl::StrSplit(WithSlashes(host, host.Environment(variable).value_or("")),
                        host.Describe().IsWindows() ? ';' : ':', absl::SkipEmpty());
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
