#include "service/workspace/own_path.h"

#include "engine/base/path.h"
#include "engine/host/file_rules.h"

namespace tfconfig {

std::optional<std::string> OwnPath(const Workspace& workspace, string_view path) {
  const Host& host = workspace.host();
  const std::string real = host.RealPath(JoinPath(workspace.root(), path));
  if (real == workspace.root()) return "";
  std::string own = RelativePath(real, workspace.root());
  if (!IsProjectPath(own)) return std::nullopt;
  for (std::string part = own; !part.empty(); part = ParentPath(part)) {
    if (host.LinkTarget(JoinPath(workspace.root(), part))) return std::nullopt;
  }
  return own;
}

std::optional<std::string> OwnEntry(const Workspace& workspace, string_view path) {
  const std::optional<std::string> folder = OwnPath(workspace, ParentPath(path));
  if (!folder ||
      workspace.host().KindOf(JoinPath(workspace.root(), *folder)) != FileKind::kDirectory) {
    return std::nullopt;
  }
  std::string own = JoinPath(*folder, BaseName(path));
  return IsProjectPath(own) ? std::optional(std::move(own)) : std::nullopt;
}

}  // namespace tfconfig
