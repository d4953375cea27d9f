#include "engine/configure/detectors/link_folder.h"

#include "absl/strings/str_cat.h"

namespace tfconfig {

LinkFolder::LinkFolder(const Inquiry& inquiry, std::string fact)
    : inquiry_(inquiry),
      fact_(std::move(fact)),
      path_(absl::StrCat(kLinksFolder, "/", inquiry.query().setting, ".", fact_)) {}

void LinkFolder::Add(const std::string& name, const std::string& target) {
  if (!target.empty()) links_.try_emplace(JoinPath(path_, name), target);
}

void LinkFolder::Merge(const std::string& name, const std::vector<std::string>& sources) {
  std::vector<std::string> folders;
  std::vector<std::string> real_folders;
  for (const std::string& source : sources) {
    if (source.empty() || Contains(real_folders, inquiry_.host().RealPath(source))) continue;
    folders.push_back(source);
    real_folders.push_back(inquiry_.host().RealPath(source));
  }
  if (folders.size() == 1) return Add(name, folders[0]);
  for (const std::string& folder : folders) AddEntries(name, folder);
}

void LinkFolder::AddEntries(const std::string& name, const std::string& source) {
  for (const DirectoryEntry& entry : inquiry_.host().ListReadable(source)) {
    if (entry.kind != FileKind::kMissing)
      Add(JoinPath(name, entry.name), JoinPath(source, entry.name));
  }
}

void LinkFolder::Offer(Detection& detection) const {
  if (inquiry_.host().Describe().IsWindows()) return;
  detection.facts[fact_] = JoinPath(inquiry_.workspace(), path_);
  detection.links[fact_] = links_;
}

bool Shows(const Inquiry& inquiry, const std::string& folder, const std::string& file) {
  return file.empty() ||
         inquiry.host().KindOf(JoinPath(folder, BaseName(file))) != FileKind::kMissing;
}

}  // namespace tfconfig
