#include "service/server/live/watching_host.h"

#include <algorithm>

#include "absl/strings/str_cat.h"

namespace tfconfig {
namespace {

template <typename Answer>
bool IsSame(const Answer& a, const Answer& b) {
  return a == b;
}

bool IsSame(const absl::StatusOr<std::vector<DirectoryEntry>>& a,
            const absl::StatusOr<std::vector<DirectoryEntry>>& b) {
  if (!a.ok() || !b.ok()) return a.status() == b.status();
  return std::ranges::equal(*a, *b, [](const DirectoryEntry& x, const DirectoryEntry& y) {
    return x.name == y.name && x.kind == y.kind && x.is_link == y.is_link;
  });
}

absl::Status ReadOnly() { return absl::PermissionDeniedError("a query only reads"); }

}  // namespace

template <typename Answer>
Answer WatchingHost::Watch(Answer (Host::*call)(const std::string&) const,
                           const std::string& path) const {
  Answer answer = (real_.*call)(path);
  if (is_recording_) {
    still_holds_.push_back([=, this] { return IsSame((real_.*call)(path), answer); });
  }
  return answer;
}

bool WatchingHost::HasChanged() const {
  return !std::ranges::all_of(still_holds_, [](const auto& holds) { return holds(); });
}

std::optional<std::string> WatchingHost::LinkTarget(const std::string& path) const {
  return Watch(&Host::LinkTarget, path);
}

std::string WatchingHost::RealPath(const std::string& path) const {
  return Watch(&Host::RealPath, path);
}

FileKind WatchingHost::KindOf(const std::string& path) const { return Watch(&Host::KindOf, path); }

bool WatchingHost::IsProgram(const std::string& path) const {
  return Watch(&Host::IsProgram, path);
}

absl::StatusOr<std::string> WatchingHost::Read(const std::string& path) const {
  absl::StatusOr<std::string> text = Watch(&Host::Read, path);
  if (is_recording_) {
    fingerprint_ = std::hash<std::string>()(
        absl::StrCat(fingerprint_, path, text.status().message(), text.value_or("")));
  }
  return text;
}

absl::StatusOr<std::vector<DirectoryEntry>> WatchingHost::List(const std::string& directory) const {
  return Watch(&Host::List, directory);
}

absl::StatusOr<ProgramOutput> WatchingHost::Run(const Invocation& /*invocation*/) const {
  return ReadOnly();
}

absl::Status WatchingHost::Link(const std::string& /*target*/, const std::string& /*path*/) {
  return ReadOnly();
}

absl::Status WatchingHost::Delete(const std::string& /*path*/) { return ReadOnly(); }

absl::Status WatchingHost::Replace(const std::vector<FileContent>& /*files*/) { return ReadOnly(); }

absl::StatusOr<std::unique_ptr<Lock>> WatchingHost::LockDirectory(
    const std::string& /*directory*/) {
  return ReadOnly();
}

}  // namespace tfconfig
