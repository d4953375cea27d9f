#include "service/workspace.h"

#include <algorithm>
#include <array>

#include "absl/strings/str_cat.h"
#include "engine/base/path.h"
#include "service/outcome.h"

namespace tfconfig {
namespace {

constexpr std::array<string_view, 4> kRootFiles = {kCatalogueFile, "MODULE.bazel", "WORKSPACE",
                                                   "WORKSPACE.bazel"};

}  // namespace

std::optional<Workspace> Workspace::Find(Host& host, const std::string& given,
                                         Diagnostics& diagnostics) {
  const std::string start = host.RealPath(JoinPath(host.CurrentDirectory(), given));
  if (host.KindOf(start) != FileKind::kDirectory) {
    UsageError(diagnostics, absl::StrCat("there is no folder '", given.empty() ? "." : given, "'"),
               "--workspace takes the top folder of a project");
    return std::nullopt;
  }
  for (std::string folder = start; given.empty(); folder = ParentPath(folder)) {
    Workspace candidate(host, folder);
    if (std::ranges::any_of(kRootFiles,
                            [&](string_view name) { return candidate.HasFile(name); })) {
      return candidate;
    }
    if (folder == ParentPath(folder)) break;
  }
  return Workspace(host, start);
}

bool Workspace::HasFile(string_view path) const {
  return host_->KindOf(JoinPath(root_, path)) == FileKind::kFile;
}

bool Workspace::IsBazelProject() const {
  return std::ranges::any_of(std::array{".bazelrc", "MODULE.bazel", "WORKSPACE", "WORKSPACE.bazel"},
                             [&](string_view name) { return HasFile(name); });
}

std::optional<std::string> Workspace::Read(string_view path, Diagnostics& diagnostics) const {
  absl::StatusOr<std::string> text = host_->Read(JoinPath(root_, path));
  if (text.ok()) return *std::move(text);
  if (!absl::IsNotFound(text.status())) {
    diagnostics
        .Error("file", {}, absl::StrCat("cannot read ", path, ": ", text.status().message()),
               absl::IsResourceExhausted(text.status())
                   ? "tfconfig reads no file of that size"
                   : "it must be a file that you may read, or not exist")
        .place.file = std::string(path);
  }
  return std::nullopt;
}

bool Workspace::Lock(Diagnostics& diagnostics) {
  absl::StatusOr<std::unique_ptr<tfconfig::Lock>> lock = host_->LockDirectory(root_);
  if (!lock.ok()) {
    diagnostics.Error("file", {},
                      absl::StrCat("cannot lock ", root_, ": ", lock.status().message()),
                      "the workspace must be a folder that you may read");
    return false;
  }
  lock_ = *std::move(lock);
  return true;
}

bool Workspace::Write(const std::vector<Revision>& revisions, api::Report& report,
                      Diagnostics& diagnostics) const {
  std::vector<FileContent> changed;
  for (const Revision& revision : revisions) {
    if (revision.before == revision.after) continue;
    changed.push_back({JoinPath(root_, revision.path), revision.after});
    const std::string real = host_->RealPath(changed.back().path);
    if (!IsWithin(real, root_) || IsWithin(real, JoinPath(root_, ".git"))) {
      diagnostics
          .Error("file", {}, absl::StrCat(revision.path, " leads through a link to ", real),
                 "tfconfig writes only the workspace's own files: remove the link")
          .place.file = revision.path;
      return false;
    }
  }
  if (const absl::Status status = host_->Replace(changed); !status.ok()) {
    diagnostics.Error("file", {}, std::string(status.message()),
                      "check the folder's permissions and the free space, and run this again");
    return false;
  }
  for (const Revision& revision : revisions) {
    api::File& file = *report.add_files();
    file.set_path(revision.path);
    file.set_state(!revision.before                    ? api::File::created
                   : revision.before == revision.after ? api::File::unchanged
                                                       : api::File::updated);
  }
  return true;
}

void ReportForeignFile(const std::string& path, const std::string& text, string_view alternative,
                       Diagnostics& diagnostics) {
  const SourceFile file(path, text);
  diagnostics.Error("foreign-file", {&file, 1, 1},
                    absl::StrCat("tfconfig did not write ", path, ", so it will not replace it"),
                    absl::StrCat(alternative, ", or replace it with --force"));
}

}  // namespace tfconfig
