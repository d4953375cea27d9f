#include "service/workspace/git_snapshot.h"

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "engine/base/caps.h"
#include "engine/base/path.h"
#include "engine/host/file_rules.h"

namespace tfconfig {
namespace {

constexpr string_view kFolderMode = "040000";
constexpr string_view kLinkMode = "120000";
constexpr string_view kSubmoduleMode = "160000";
// As in Linux.
constexpr size_t kMaxLinks = 40;

}  // namespace

absl::StatusOr<GitSnapshot> GitSnapshot::Of(const Git& git, const std::string& commit) {
  const absl::StatusOr<std::string> listing = git.Run({"ls-tree", "-rtz", "--full-tree", commit});
  if (!listing.ok()) return listing.status();
  GitSnapshot snapshot(git);
  for (const string_view record : absl::StrSplit(*listing, '\0', absl::SkipEmpty())) {
    const size_t tab = record.find('\t');
    const string_view head = record.substr(0, tab);  // The mode, the type and the hash.
    snapshot.entries_[JoinPath(git.top(), record.substr(tab + 1))] = {
        std::string(head.substr(0, head.find(' '))), std::string(head.substr(head.rfind(' ') + 1))};
  }
  return snapshot;
}

absl::StatusOr<std::string> GitSnapshot::Content(const Entry& entry) const {
  absl::StatusOr<std::string> text = git_->Run({"cat-file", "blob", entry.hash});
  if (text.ok() && std::ssize(*text) > SizeCapOf(*text)) return TooLarge(SizeCapOf(*text));
  return text;
}

std::optional<std::string> GitSnapshot::LinkTarget(const std::string& path) const {
  const auto entry = entries_.find(path);
  if (entry == entries_.end() || entry->second.mode != kLinkMode) return std::nullopt;
  const auto [target, is_new] = targets_.try_emplace(entry->second.hash);
  if (is_new) target->second = Content(entry->second).value_or("");
  if (target->second.size() > caps::kPathBytes) target->second = std::string();
  return target->second.empty() ? std::nullopt : std::optional(target->second);
}

std::string GitSnapshot::RealPath(const std::string& path) const {
  std::string real = path;
  // Each round replaces the outermost link.
  for (size_t end = 0, links = 0; end != std::string::npos && links < kMaxLinks;) {
    end = real.find('/', end + 1);
    const std::string start = real.substr(0, end);
    const std::optional<std::string> target = LinkTarget(start);
    if (!target || real.size() > caps::kPathBytes) continue;
    real = JoinPath(ParentPath(start), *target + real.substr(start.size()));
    end = 0;
    ++links;
  }
  return real;
}

absl::Status GitSnapshot::CheckNotInSubmodule(const std::string& real) const {
  for (std::string folder = real; folder != git_->top(); folder = ParentPath(folder)) {
    const auto entry = entries_.find(folder);
    if (entry != entries_.end() && entry->second.mode == kSubmoduleMode) {
      return absl::UnknownError("it is in a submodule, whose revisions tfconfig does not read");
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<std::string> GitSnapshot::Read(const std::string& path) const {
  const std::string real = RealPath(path);
  if (!IsWithin(real, git_->top())) return git_->host().Read(real);
  if (const auto entry = entries_.find(real); entry != entries_.end()) {
    if (KindOf(real) == FileKind::kDirectory) return absl::UnknownError("it is a folder");
    if (entry->second.mode == kLinkMode) return absl::UnknownError("its links lead to no file");
    return Content(entry->second);
  }
  if (absl::Status status = CheckNotInSubmodule(real); !status.ok()) return status;
  return absl::NotFoundError("that revision does not have it");
}

FileKind GitSnapshot::KindOf(const std::string& path) const {
  const std::string real = RealPath(path);
  if (!IsWithin(real, git_->top())) return git_->host().KindOf(real);
  const auto entry = entries_.find(real);
  if (entry == entries_.end())
    return real == git_->top() ? FileKind::kDirectory : FileKind::kMissing;
  const std::string& mode = entry->second.mode;
  return mode == kFolderMode || mode == kSubmoduleMode ? FileKind::kDirectory : FileKind::kFile;
}

absl::StatusOr<std::vector<DirectoryEntry>> GitSnapshot::List(const std::string& directory) const {
  const std::string real = RealPath(directory);
  if (!IsWithin(real, git_->top())) return git_->host().List(real);
  if (absl::Status status = CheckNotInSubmodule(real); !status.ok()) return status;
  const std::string start = real == "/" ? real : real + "/";
  std::vector<DirectoryEntry> listed;
  for (auto entry = entries_.lower_bound(start);
       entry != entries_.end() && absl::StartsWith(entry->first, start); ++entry) {
    const std::string name = entry->first.substr(start.size());
    if (absl::StrContains(name, '/')) continue;
    listed.push_back({name, KindOf(entry->first), entry->second.mode == kLinkMode});
  }
  return listed;
}

}  // namespace tfconfig
