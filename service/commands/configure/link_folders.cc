#include "service/commands/configure/link_folders.h"

#include <algorithm>
#include <functional>

#include "engine/base/path.h"
#include "engine/host/file_rules.h"

namespace tfconfig {
namespace {

// Without it, `bazel build //...` would search all of a toolkit for BUILD files.
constexpr string_view kBazelMarker =
    "DONT_FOLLOW_SYMLINKS_WHEN_TRAVERSING_THIS_DIRECTORY_VIA_A_RECURSIVE_TARGET_PATTERN";
constexpr string_view kGitIgnore = ".gitignore";

// Returns whether the folder will be empty. A file that tfconfig did not make stays.
bool AddStale(const Workspace& workspace, const std::string& folder, const Links& links,
              const std::map<std::string, std::string>& files, FileChanges& changes) {
  bool is_emptied = true;
  for (const DirectoryEntry& entry :
       workspace.host().ListReadable(JoinPath(workspace.root(), folder))) {
    const std::string path = JoinPath(folder, entry.name);
    bool is_stale = !links.contains(path);
    if (!entry.is_link && entry.kind == FileKind::kDirectory) {
      const auto next = links.lower_bound(path + "/");
      is_stale = AddStale(workspace, path, links, files, changes) &&
                 (next == links.end() || !IsWithin(next->first, path));
    } else if (!entry.is_link) {
      is_stale = !files.contains(path) && (entry.name == kBazelMarker || entry.name == kGitIgnore ||
                                           IsDraftName(entry.name));
    }
    if (is_stale) changes.old_links.push_back(path);
    is_emptied &= is_stale;
  }
  return is_emptied;
}

}  // namespace

void PlanLinkFolders(const Workspace& workspace, const Links& links, FileChanges& changes,
                     Diagnostics& diagnostics) {
  const Host& host = workspace.host();
  const std::string top(kLinksFolder);
  const FileKind kind = host.KindOf(JoinPath(workspace.root(), top));
  if (host.LinkTarget(JoinPath(workspace.root(), top)) || kind == FileKind::kFile) {
    if (!links.empty())
      diagnostics.Error("foreign-file", {},
                        top + " is to be a folder of links, but is not a folder", "move it away");
    return;
  }
  std::map<std::string, std::string> files;
  for (const auto& [path, target] : links) {
    files[JoinPath(top, kGitIgnore)] = "*\n";
    files[JoinPath(ParentPath(path), kBazelMarker)];
    changes.links[path] = target;
  }
  if (kind == FileKind::kDirectory && AddStale(workspace, top, links, files, changes) &&
      links.empty())
    changes.old_links.push_back(top);
  for (const auto& [path, text] : files) {
    const bool is_behind_old_link =
        std::ranges::any_of(changes.old_links, std::bind_front(IsWithin, path));
    changes.revisions.push_back(
        {path, is_behind_old_link ? std::nullopt : workspace.Read(path, diagnostics), text});
  }
}

void ShortenLinkFolders(api::Report& report) {
  auto& files = *report.mutable_files();
  const auto is_detail = [](const api::File& file) {
    const std::string name = BaseName(file.path());
    return IsWithin(file.path(), kLinksFolder) &&
           (std::ranges::count(file.path(), '/') > 2 || name == kBazelMarker || name == kGitIgnore);
  };
  files.erase(std::remove_if(files.begin(), files.end(), is_detail), files.end());
}

}  // namespace tfconfig
