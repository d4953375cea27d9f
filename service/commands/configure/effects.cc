#include "service/commands/configure/effects.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "engine/base/path.h"
#include "engine/configure/build_inputs.h"
#include "engine/host/file_rules.h"
#include "service/commands/configure/link_folders.h"
#include "service/workspace/local_files.h"
#include "service/workspace/own_path.h"
#include "service/workspace/unified_diff.h"

namespace tfconfig {
namespace {

class Planner {
 public:
  Planner(const Project& project, const SettingValues& values, bool force, Diagnostics& diagnostics)
      : workspace_(project.workspace),
        host_(workspace_.host()),
        values_(values),
        force_(force),
        may_alter_files_(force || project.is_built_in()),
        diagnostics_(diagnostics) {}

  FileChanges Plan(const SavedRequests& saved) {
    for (const Effect* effect : values_.Effects()) {
      for (const auto& [path, line] : effect->scripts) AddScript(path, line);
      for (const auto& [path, target] : effect->links) AddLink(path, target);
      for (const Effect::Edit& edit : effect->edits) AddEdit(edit, effect->location);
      for (const auto& [folder, ending] : effect->deletions) {
        const size_t earlier = changes_.deletions.size();
        if (const auto own = OwnPath(workspace_, folder)) AddDeletions(*own, ending);
        if (changes_.deletions.size() > earlier) CheckConsent(folder, effect->location);
      }
    }
    for (const YamlNode* link : saved.found()["links"].Scalars()) AddOldLink(link->text);
    return std::move(changes_);
  }

 private:
  std::string Absolute(const std::string& path) const { return JoinPath(workspace_.root(), path); }

  void CheckConsent(const std::string& path, const Location& at) {
    if (may_alter_files_) return;
    diagnostics_.Error("foreign-file", at,
                       absl::StrCat("this would change ", path, ", which tfconfig did not write"),
                       "see what it does with --dry-run --force, and allow it with --force");
  }

  // A script is known by how it starts, so that one from another tool of the same job is replaced.
  void AddScript(const std::string& path, const Template& line) {
    const std::optional<std::string> text = ScriptLine(values_, line);
    if (!text || !OwnEntry(workspace_, path)) return;
    std::optional<std::string> before = workspace_.Read(path, diagnostics_);
    const std::string& start = line.parts[0].text;
    if (!force_ && before && before != text &&
        (start.empty() || !absl::StartsWith(*before, start) ||
         std::ranges::count(*before, '\n') > 1)) {
      ReportForeignFile(path, *before, "move what you need out of it", diagnostics_);
    }
    std::erase_if(changes_.revisions, [&](const Revision& other) { return other.path == path; });
    changes_.revisions.push_back({path, std::move(before), *text});
  }

  void AddLink(const std::string& path, const Template& target) {
    const std::optional<std::string> text = values_.Expand(target);
    if (!text) return;
    if (host_.Describe().IsWindows()) {
      diagnostics_.Warning("link", {}, absl::StrCat("the link ", path, " is not made"),
                           "on Windows it would take an administrator's rights");
      return;
    }
    const std::optional<std::string> own = OwnEntry(workspace_, path);
    const std::string link = Absolute(own.value_or(path));
    if (!own || host_.KindOf(JoinPath(ParentPath(link), *text)) == FileKind::kMissing) {
      diagnostics_.Warning(
          "link", {}, absl::StrCat("the link ", path, " is not made"),
          own ? *text + " does not exist" : "the workspace has no folder " + ParentPath(path));
      return;
    }
    if (const FileKind kind = host_.KindOf(link); kind != FileKind::kMissing &&
                                                  !host_.LinkTarget(link) &&
                                                  (!force_ || kind == FileKind::kDirectory)) {
      diagnostics_.Error(
          "foreign-file", {}, absl::StrCat(path, " is to be a link, but is not one"),
          kind == FileKind::kFile ? "move it away, or replace it with --force" : "move it away");
    }
    changes_.links[*own] = *text;
  }

  // A killed run may have got no further than the link's draft.
  void AddOldLink(const std::string& path) {
    const std::optional<std::string> own = OwnEntry(workspace_, path);
    if (!own || changes_.links.contains(*own)) return;
    for (const std::string& link : {*own, DraftPath(*own)}) {
      if (host_.LinkTarget(Absolute(link))) changes_.old_links.push_back(link);
    }
  }

  void AddEdit(const Effect::Edit& edit, const Location& at) {
    auto revision = std::ranges::find(changes_.revisions, edit.path, &Revision::path);
    if (revision == changes_.revisions.end()) {
      const std::optional<std::string> before = workspace_.Read(edit.path, diagnostics_);
      if (!before || !absl::StrContains(*before, edit.from)) return;
      revision = changes_.revisions.insert(revision, {edit.path, before, *before});
    }
    absl::StrReplaceAll({{edit.from, edit.to}}, &revision->after);
    CheckConsent(edit.path, at);
  }

  void AddDeletions(const std::string& folder, const std::string& ending) {
    for (const DirectoryEntry& entry : host_.ListReadable(Absolute(folder))) {
      const std::string path = JoinPath(folder, entry.name);
      if (!IsProjectPath(path)) continue;
      if (entry.kind != FileKind::kDirectory) {
        if (absl::EndsWith(entry.name, ending)) changes_.deletions.push_back(path);
      } else if (!entry.is_link) {
        AddDeletions(path, ending);
      }
    }
  }

  const Workspace& workspace_;
  const Host& host_;
  const SettingValues& values_;
  bool force_;
  bool may_alter_files_;
  Diagnostics& diagnostics_;
  FileChanges changes_;
};

api::File& AddFile(const std::string& path, api::File::State state, api::Report& report) {
  api::File& file = *report.add_files();
  file.set_path(Printable(path));
  file.set_state(state);
  return file;
}

void ListRevisions(const std::vector<Revision>& revisions, api::Report& report) {
  for (const Revision& revision : revisions) {
    api::File& file = AddFile(revision.path, api::File::unchanged, report);
    if (revision.before == revision.after) continue;
    file.set_state(revision.before ? api::File::stale : api::File::missing);
    file.set_diff(UnifiedDiff({revision.path, revision.before.value_or(""), revision.after}));
  }
}

}  // namespace

FileChanges PlanEffects(const Project& project, const SavedRequests& saved,
                        const SettingValues& values, bool force, Diagnostics& diagnostics) {
  FileChanges changes = Planner(project, values, force, diagnostics).Plan(saved);
  if (HasLocalBazelrc(project.catalogue))
    PlanLinkFolders(project.workspace, LinksInUse(values), changes, diagnostics);
  return changes;
}

bool ApplyChanges(const Workspace& workspace, const FileChanges& changes, bool dry_run,
                  api::Report& report, Diagnostics& diagnostics) {
  Host& host = workspace.host();
  const auto check = [&](const absl::Status& status, string_view action, const std::string& path) {
    if (status.ok()) return;
    diagnostics.Error("file", {},
                      absl::StrCat("cannot ", action, " ", path, ": ", status.message()),
                      "check the folder's permissions and the free space, and run this again");
  };
  const auto remove = [&](const std::vector<std::string>& paths) {
    for (const std::string& path : paths) {
      AddFile(path, api::File::deleted, report);
      if (!dry_run) check(host.Delete(JoinPath(workspace.root(), path)), "delete", path);
    }
    return diagnostics.error_count() == 0;
  };
  // A refusal must come before any change. Where an old link is in the way, it is not known yet.
  std::vector<Revision> known = changes.revisions;
  std::erase_if(known, [&](const Revision& file) {
    return std::ranges::any_of(changes.old_links,
                               [&](const std::string& link) { return IsWithin(file.path, link); });
  });
  if (!workspace.MayWrite(known, diagnostics)) return false;
  // Links go before the saved requests forget them, and come after those list them. So the next
  // run knows of each, wherever this one stops.
  if (!remove(changes.old_links)) return false;
  if (dry_run) {
    ListRevisions(changes.revisions, report);
  } else if (!workspace.Write(changes.revisions, report, diagnostics)) {
    return false;
  }
  for (const auto& [path, target] : changes.links) {
    const std::string link = JoinPath(workspace.root(), path);
    const std::optional<std::string> before = host.LinkTarget(link);
    api::File::State state = before ? api::File::updated : api::File::created;
    if (dry_run) state = before ? api::File::stale : api::File::missing;
    AddFile(path, before == target ? api::File::unchanged : state, report).set_target(target);
    if (!dry_run && before != target) check(host.Link(target, link), "link", path);
  }
  ShortenLinkFolders(report);
  return remove(changes.deletions);
}

}  // namespace tfconfig
