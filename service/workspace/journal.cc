#include "service/workspace/journal.h"

#include "absl/strings/str_cat.h"
#include "engine/base/path.h"
#include "service/api/adopt.pb.h"

namespace tfconfig {

bool WriteTogether(const Workspace& workspace, const std::vector<Revision>& revisions,
                   api::Report& report, Diagnostics& diagnostics) {
  api::Journal journal;
  for (const Revision& revision : revisions) {
    api::Journal::Entry& entry = *journal.add_entries();
    entry.set_path(revision.path);
    if (revision.before) entry.set_before(*revision.before);
    entry.set_after(revision.after);
  }
  const std::string path(kJournalFile);
  api::Report unlisted;
  if (!workspace.MayWrite(revisions, diagnostics) ||
      !workspace.Write({{path, workspace.Read(path, diagnostics), journal.SerializeAsString()}},
                       unlisted, diagnostics))
    return false;
  const bool is_written = workspace.Write(revisions, report, diagnostics);
  const auto is_untouched = [&](const Revision& revision) {
    Diagnostics ignored;
    return revision.before == revision.after ||
           workspace.Read(revision.path, ignored) != revision.after;
  };
  if (!is_written && !std::ranges::all_of(revisions, is_untouched)) return false;
  return workspace.Delete(path, unlisted, diagnostics) && is_written;
}

std::optional<std::vector<Revision>> ReadJournal(const Workspace& workspace,
                                                 Diagnostics& diagnostics) {
  const std::optional<std::string> bytes = workspace.Read(kJournalFile, diagnostics);
  if (!bytes) return std::nullopt;
  const std::string cure =
      absl::StrCat("restore the files with git, delete ", kJournalFile, ", and run this again");
  api::Journal journal;
  if (!journal.ParseFromString(*bytes)) {
    diagnostics.Error("file", Place(std::string(kJournalFile)),
                      "a run was stopped, and its list of edits is damaged", cure);
    return std::nullopt;
  }
  std::vector<Revision> revisions;
  for (const api::Journal::Entry& entry : journal.entries()) {
    const std::optional<std::string> now = workspace.Read(entry.path(), diagnostics);
    if (now != entry.after() &&
        now != (entry.has_before() ? std::optional(entry.before()) : std::nullopt)) {
      diagnostics.Error(
          "file", Place(entry.path()),
          absl::StrCat("a run was stopped, and ", entry.path(), " has been edited since"), cure);
      return std::nullopt;
    }
    revisions.push_back({entry.path(), now, entry.after()});
  }
  return revisions;
}

}  // namespace tfconfig
