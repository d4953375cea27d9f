#include "engine/host/overlay_host.h"

#include <algorithm>

namespace tfconfig {

FileKind OverlayHost::KindOf(const std::string& path) const {
  if (files_.contains(path)) return FileKind::kFile;
  const auto inside = files_.lower_bound(path + "/");
  return inside != files_.end() && inside->first.starts_with(path + "/") ? FileKind::kDirectory
                                                                         : below_.KindOf(path);
}

absl::StatusOr<std::string> OverlayHost::Read(const std::string& path) const {
  const auto found = files_.find(path);
  return found == files_.end() ? below_.Read(path) : found->second;
}

absl::StatusOr<std::vector<DirectoryEntry>> OverlayHost::List(const std::string& directory) const {
  absl::StatusOr<std::vector<DirectoryEntry>> entries = below_.List(directory);
  const std::string start = directory + "/";
  for (auto file = files_.lower_bound(start);
       entries.ok() && file != files_.end() && file->first.starts_with(start); ++file) {
    const std::string name =
        file->first.substr(start.size(), file->first.find('/', start.size()) - start.size());
    const auto place = std::ranges::lower_bound(*entries, name, {}, &DirectoryEntry::name);
    if (place == entries->end() || place->name != name)
      entries->insert(place, {name, KindOf(start + name)});
  }
  return entries;
}

}  // namespace tfconfig
