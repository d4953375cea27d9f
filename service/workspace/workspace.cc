#include "service/workspace/workspace.h"

#include <algorithm>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "engine/base/caps.h"
#include "engine/base/path.h"
#include "engine/host/file_rules.h"
#include "engine/host/spelling.h"
#include "service/api/outcome.h"
#include "service/workspace/own_path.h"

namespace tfconfig {
namespace {

std::string Identity(const Workspace& workspace, const std::string& own) {
  return workspace.host().Describe().IgnoresCase() ? absl::AsciiStrToLower(own) : own;
}

// `own` is where the revision would land, and `earlier` is what is written with it.
std::optional<Diagnostic> RefusalOf(const Workspace& workspace, const Revision& revision,
                                    const std::optional<std::string>& own,
                                    const std::set<std::string>& earlier) {
  const auto refusal = [&](const std::string& cause, std::string help) {
    return Diagnostic{Severity::kError, "file", Place(revision.path),
                      absl::StrCat(revision.path, " ", cause), std::move(help)};
  };
  const std::string path = JoinPath(workspace.root(), revision.path);
  if (!own && !IsProjectPath(revision.path)) {
    return refusal("is not among the workspace's own files", "name another file");
  }
  if (!own || own->empty()) {
    const std::string real = workspace.host().RealPath(path);
    return refusal("leads through a link to " + (real == path ? "nothing" : real),
                   "tfconfig writes only the workspace's own files: remove the link");
  }
  if (earlier.contains(Identity(workspace, *own))) {
    return refusal("is the same file as another that is to be written",
                   "remove the link, or choose another name");
  }
  if (const int64_t cap = SizeCapOf(revision.after); std::ssize(revision.after) > cap) {
    return refusal(
        absl::StrCat("would be larger than ", InMebibytes(cap), ", so it could not be read again"),
        absl::StrCat("a file that is generated whole may have ", InMebibytes(caps::kGeneratedBytes),
                     ", and any other ", InMebibytes(caps::kFileBytes)));
  }
  return std::nullopt;
}

// Writers hold the lock, so any draft is one that a killed command left.
void RemoveDrafts(Host& host, const std::string& folder) {
  for (const DirectoryEntry& entry : host.ListReadable(folder)) {
    if (IsDraftName(entry.name)) host.Delete(JoinPath(folder, entry.name)).IgnoreError();
  }
}

}  // namespace

std::optional<Workspace> Workspace::Find(Host& host, const api::Context& context,
                                         Diagnostics& diagnostics) {
  const std::string& given = context.workspace();
  const std::string start = host.RealPath(PathFromHere(host, given));
  if (host.KindOf(start) != FileKind::kDirectory) {
    UsageError(diagnostics, absl::StrCat("there is no folder '", given.empty() ? "." : given, "'"),
               "--workspace takes the top folder of a project");
    return std::nullopt;
  }
  return Workspace(host, given.empty() ? FindRoot(host, start, context.catalogue()) : Root{start});
}

bool Workspace::HasFile(string_view path) const {
  return host_->KindOf(JoinPath(root(), path)) == FileKind::kFile;
}

bool Workspace::IsBazelProject() const {
  return HasFile(".bazelrc") || BazelTopOf(*host_, root()) == root();
}

std::optional<std::string> Workspace::BazelTopAbove() const {
  const std::optional<std::string> top = BazelTopOf(*host_, root());
  return top == root() ? std::nullopt : top;
}

std::optional<std::string> Workspace::Read(string_view path, Diagnostics& diagnostics) const {
  absl::StatusOr<std::string> text = host_->Read(JoinPath(root(), path));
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
  absl::StatusOr<std::unique_ptr<tfconfig::Lock>> lock = host_->LockDirectory(root());
  if (!lock.ok()) {
    diagnostics.Error("file", {},
                      absl::StrCat("cannot lock ", root(), ": ", lock.status().message()),
                      "the workspace must be a folder that you may read");
    return false;
  }
  lock_ = *std::move(lock);
  return true;
}

bool Workspace::MayWrite(const std::vector<Revision>& revisions, Diagnostics& diagnostics) const {
  std::set<std::string> earlier;
  for (const Revision& revision : revisions) {
    if (revision.before == revision.after) continue;
    const std::optional<std::string> own = OwnPath(*this, revision.path);
    if (std::optional<Diagnostic> refusal = RefusalOf(*this, revision, own, earlier)) {
      diagnostics.Add(*std::move(refusal));
      return false;
    }
    earlier.insert(Identity(*this, *own));
  }
  return true;
}

bool Workspace::Write(const std::vector<Revision>& revisions, api::Report& report,
                      Diagnostics& diagnostics) const {
  if (!MayWrite(revisions, diagnostics)) return false;
  std::vector<FileContent> changed;
  std::set<std::string> folders = {root()};
  for (const Revision& revision : revisions) {
    const std::optional<std::string> own = OwnPath(*this, revision.path);
    if (!own) continue;
    folders.insert(JoinPath(root(), ParentPath(*own)));
    if (revision.before == revision.after) continue;
    changed.push_back({JoinPath(root(), *own), revision.after});
    // The lock does not keep an editor out.
    if (const auto now = host_->Read(changed.back().path); now.ok() && *now != revision.before) {
      diagnostics.Add(
          {Severity::kError, "file", Place(revision.path),
           absl::StrCat(revision.path, " was edited while this ran, so nothing was written"),
           "run this again"});
      return false;
    }
  }
  for (const std::string& folder : folders) RemoveDrafts(*host_, folder);
  if (const absl::Status status = host_->Replace(changed); !status.ok()) {
    diagnostics.Error(
        "file", {}, std::string(status.message()),
        absl::IsUnavailable(status)
            ? "close it there, and run this again"
            : "check the folder's permissions and the free space, and run this again");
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

bool Workspace::Delete(const std::string& path, api::Report& report,
                       Diagnostics& diagnostics) const {
  if (const absl::Status status = host_->Delete(JoinPath(root(), path)); !status.ok()) {
    diagnostics.Error("file", {}, std::string(status.message()), "remove the file yourself");
    return false;
  }
  api::File& file = *report.add_files();
  file.set_path(path);
  file.set_state(api::File::deleted);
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
