#include "service/workspace/typed_paths.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "engine/base/path.h"
#include "engine/host/spelling.h"
#include "service/api/outcome.h"

namespace tfconfig {
namespace {

void AddRepository(const Workspace& workspace, const std::string& given,
                   std::map<std::string, std::string>& folders, Diagnostics& diagnostics) {
  const size_t equals = given.find('=');
  const std::string name(absl::StripPrefix(given.substr(0, equals), "@"));
  if (equals == std::string::npos || name.empty()) {
    UsageError(diagnostics, absl::StrCat("--repo takes NAME=PATH, not '", given, "'"), "");
    return;
  }
  const Host& host = workspace.host();
  const std::string folder = host.RealPath(PathFromHere(host, given.substr(equals + 1)));
  if (host.KindOf(folder) != FileKind::kDirectory) {
    UsageError(diagnostics,
               absl::StrCat("there is no folder '", given.substr(equals + 1), "' for @", name), "");
  }
  folders[name] = folder;
}

}  // namespace

std::map<std::string, std::string> FindRepositories(
    const Workspace& workspace, const google::protobuf::RepeatedPtrField<std::string>& given,
    Diagnostics& diagnostics) {
  std::map<std::string, std::string> folders;
  for (const std::string& one : given) AddRepository(workspace, one, folders, diagnostics);
  return folders;
}

std::optional<std::string> FindCmakeFolder(const Workspace& workspace, const std::string& given,
                                           Diagnostics& diagnostics) {
  if (given.empty()) return std::nullopt;
  std::string folder = PathInWorkspace(workspace, given);
  if (BaseName(folder) == "CMakeLists.txt") folder = ParentPath(folder);
  if (!IsWithin(JoinPath(workspace.root(), folder), workspace.root()) ||
      !workspace.HasFile(JoinPath(folder, "CMakeLists.txt"))) {
    UsageError(diagnostics,
               absl::StrCat("'", given, "' is no folder of the workspace with a CMakeLists.txt"),
               "--cmake takes the folder that you give to `cmake -S`");
  }
  return folder;
}

std::string PathInWorkspace(const Workspace& workspace, const std::string& typed) {
  const Host& host = workspace.host();
  const std::string path = PathFromHere(host, typed);
  const std::string real = host.KindOf(path) == FileKind::kDirectory || !host.LinkTarget(path)
                               ? host.RealPath(path)
                               : JoinPath(host.RealPath(ParentPath(path)), BaseName(path));
  return JoinPath("", RelativePath(real, workspace.root()));
}

}  // namespace tfconfig
