// `tfconfig diff`: finds the two catalogues, and compares them.
#include <algorithm>
#include <set>

#include "absl/strings/str_cat.h"
#include "emitters/region.h"
#include "engine/base/generated_text.h"
#include "engine/base/path.h"
#include "engine/solver/solve.h"
#include "service/api/outcome.h"
#include "service/commands/diff/lost_flags.h"
#include "service/commands/diff/messages.h"
#include "service/commands/operations.h"
#include "service/workspace/git_snapshot.h"
#include "service/workspace/own_catalogue.h"
#include "service/workspace/project.h"
#include "service/workspace/saved_requests.h"
#include "service/workspace/typed_paths.h"

namespace tfconfig {
namespace {

// A commit, or the working tree, for which all but the catalogue are empty.
struct Side {
  std::string name;
  std::string commit;
  std::optional<GitSnapshot> snapshot;
  std::optional<Catalogue> catalogue;  // Empty if it has none.
};

class Differ {
 public:
  Differ(const Workspace& workspace, const Git& git, Diagnostics& diagnostics)
      : workspace_(workspace), git_(git), diagnostics_(diagnostics) {}

  bool Open(const api::DiffRequest& request) {
    if (!ResolveRevisions(request)) return false;
    const std::string& given = request.context().catalogue();
    is_named_ = !given.empty();
    std::string path(kCatalogueFile);
    if (is_named_) {
      path = PathInWorkspace(workspace_, given);
    } else if (const auto own = OwnCatalogue(workspace_, diagnostics_)) {
      path = own->path;
    }
    Load(path, before_);
    Load(path, after_);
    return diagnostics_.error_count() == 0 && FillInMissingCatalogue(path);
  }

  bool Compare(api::Report& report) {
    const comparison::Pairing pairing(*before_.catalogue, *after_.catalogue);
    const std::vector<api::Difference> changes = AsMessages(CompareCatalogues(pairing));
    const LostFlags lost(pairing);
    absl::StatusOr<std::vector<GrepHit>> lines = git_.Grep(lost.Words(), after_.commit);
    if (!lines.ok()) return ReportFailure("search the files", lines.status());
    DropGeneratedLines(*lines);

    report.set_project(after_.catalogue->project);
    api::Comparison& comparison = *report.mutable_comparison();
    comparison.set_before(Printable(before_.name));
    comparison.set_after(Printable(after_.name));
    for (const auto& differences : {changes, lost.Describe(*lines)}) {
      comparison.mutable_differences()->Add(differences.begin(), differences.end());
    }
    comparison.set_breaking(
        std::ranges::any_of(comparison.differences(), &api::Difference::breaking));
    if (after_.commit.empty()) WarnOfSavedRequests(pairing);
    return true;
  }

 private:
  bool ReportFailure(string_view action, const absl::Status& status) {
    diagnostics_.Error("git", {}, absl::StrCat("git cannot ", action, ": ", status.message()),
                       "see whether `git status` and `git fsck` work here");
    return false;
  }

  // As in git, A..B is A and B, A...B starts at their merge base, and a missing end is HEAD.
  bool ResolveRevisions(const api::DiffRequest& request) {
    const std::string& first = request.revisions(0);
    const size_t dots = request.revisions_size() == 1 ? first.find("..") : std::string::npos;
    const bool is_range = dots != std::string::npos;
    const bool from_merge_base = is_range && first.compare(dots, 3, "...") == 0;
    before_.name = first.substr(0, dots);
    if (request.revisions_size() == 2) after_.name = request.revisions(1);
    if (is_range) after_.name = first.substr(dots + (from_merge_base ? 3 : 2));
    for (Side* side : {&before_, &after_}) {
      if (side == &after_ && request.revisions_size() == 1 && !is_range) break;
      if (is_range && side->name.empty()) side->name = "HEAD";
      side->commit = git_.Resolve(side->name, diagnostics_).value_or("");
    }
    if (diagnostics_.error_count() == 0 && from_merge_base) {
      before_.commit = git_.MergeBase(before_.commit, after_.commit, diagnostics_).value_or("");
      before_.name = "the merge base with " + before_.name;
    }
    return diagnostics_.error_count() == 0;
  }

  absl::StatusOr<std::string> Read(const Side& side, const std::string& path) const {
    const std::string absolute = JoinPath(workspace_.root(), path);
    return side.snapshot ? side.snapshot->Read(absolute) : workspace_.host().Read(absolute);
  }

  // The one that the commit's outputs name. If the user has named another, only one that is gone.
  std::optional<std::string> FormerPlace(const Side& side) {
    const absl::StatusOr<std::vector<GrepHit>> stamps =
        git_.Grep({std::string(kStampStart)}, side.commit);
    if (!stamps.ok()) {
      ReportFailure("search " + side.name, stamps.status());
      return std::nullopt;
    }
    const auto list = [&](const std::string& folder) {
      return side.snapshot->List(JoinPath(workspace_.root(), folder))
          .value_or(std::vector<DirectoryEntry>());
    };
    std::set<std::string> paths;
    for (const GrepHit& stamp : *stamps) {
      const std::optional<StampedCatalogue> found =
          CatalogueOf(list, SourceFile(stamp.file, stamp.text));
      if (found && found->exists && found->workspace.empty() &&
          !(is_named_ && workspace_.HasFile(found->path)))
        paths.insert(found->path);
    }
    return paths.size() == 1 ? std::optional(*paths.begin()) : std::nullopt;
  }

  void Load(std::string path, Side& side) {
    if (!side.commit.empty()) {
      absl::StatusOr<GitSnapshot> snapshot = GitSnapshot::Of(git_, side.commit);
      if (!snapshot.ok()) {
        ReportFailure("list " + side.name, snapshot.status());
        return;
      }
      side.snapshot = *std::move(snapshot);
      if (absl::IsNotFound(Read(side, path).status())) path = FormerPlace(side).value_or(path);
    }
    if (absl::IsNotFound(Read(side, path).status())) return;
    Diagnostics faults;
    side.catalogue = LoadCatalogue(
        {&workspace_.host(), workspace_.root(), path, side.snapshot ? &*side.snapshot : nullptr},
        faults);
    for (Diagnostic& fault : faults.Sorted()) {
      if (side.catalogue) break;  // Its warnings are for `check` to give.
      if (side.snapshot) fault.message = absl::StrCat("at ", side.name, ": ", fault.message);
      diagnostics_.Add(std::move(fault));
    }
  }

  // On its first day, or after its last, a catalogue is compared with one without features.
  bool FillInMissingCatalogue(const std::string& path) {
    const auto place = [](const Side& side) {
      return side.snapshot ? side.name : "the working tree";
    };
    if (!before_.catalogue && !after_.catalogue) {
      UsageError(diagnostics_,
                 absl::StrCat("neither ", place(before_), " nor ", place(after_), " has ", path),
                 "diff compares a catalogue that is in the repository; --catalogue names its file");
      return false;
    }
    if (before_.catalogue && after_.catalogue) return true;
    Side& bare = before_.catalogue ? after_ : before_;
    const Catalogue& other = before_.catalogue ? *before_.catalogue : *after_.catalogue;
    bare.catalogue = {
        .project = other.project, .platforms = other.platforms, .supported = other.supported};
    diagnostics_.Note("no-catalogue", {}, absl::StrCat(place(bare), " has no ", path),
                      "it counts as a catalogue without features");
    return true;
  }

  // A stale output is for `generate` to mend, and no use of a flag.
  void DropGeneratedLines(std::vector<GrepHit>& lines) const {
    std::vector<std::string> paths = {std::string(kLocalCmakeFile)};
    for (const Side* side : {&before_, &after_}) {
      paths.push_back(side->catalogue->local_bazelrc);
      for (const Output& output : side->catalogue->outputs) paths.push_back(output.path);
    }
    for (const std::string& path : paths) {
      if (!Contains(lines, path, &GrepHit::file)) continue;
      const SourceFile file(path, Read(after_, path).value_or(""));
      Diagnostics ignored;
      const std::vector<Region> regions = FindRegions(file, ignored);
      std::erase_if(lines, [&](const GrepHit& line) {
        if (line.file != path) return false;
        if (regions.empty()) return IsGenerated(file.text());
        const size_t offset = file.OffsetOf({&file, line.line, 1});
        return std::ranges::any_of(regions, [&](const Region& region) {
          return region.begin <= offset && offset < region.end;
        });
      });
    }
  }

  // These are one user's, so they are no part of the comparison.
  void WarnOfSavedRequests(const comparison::Pairing& pairing) {
    Diagnostics ignored;
    const std::optional<SavedRequests> saved = SavedRequests::Read(workspace_, ignored);
    if (!saved || !saved->exists()) return;
    saved->WarnOfUnknown(pairing.after, {}, diagnostics_);
    const auto holds = [&](const Catalogue& catalogue) {
      const Platform host = catalogue.platforms.OfMachine(workspace_.host().Describe());
      const Platform platform =
          catalogue.platforms.Find(saved->platform().text, host).value_or(host);
      return CanHold(catalogue, platform, saved->For(catalogue));
    };
    if (holds(pairing.before) && !holds(pairing.after)) {
      diagnostics_.Warning("saved-requests", {}, "your own saved requests stop holding",
                           "`tfconfig check` says why, and offers fixes");
    }
  }

  const Workspace& workspace_;
  const Git& git_;
  Diagnostics& diagnostics_;
  Side before_;
  Side after_;
  bool is_named_ = false;  // The catalogue, by the user.
};

}  // namespace

api::Report Diff(Host& host, const api::DiffRequest& request) {
  return RunOperation([&](api::Report& report, Diagnostics& diagnostics) {
    if (request.revisions().empty() || request.revisions_size() > 2) {
      return UsageError(diagnostics, "diff takes one revision or two",
                        "`tfconfig diff HEAD` compares the last commit with the working tree");
    }
    const auto workspace = Workspace::Find(host, request.context(), diagnostics);
    const std::optional<Git> git = workspace ? Git::Open(*workspace, diagnostics) : std::nullopt;
    if (!git) return Outcome::kBadInput;
    Differ differ(*workspace, *git, diagnostics);
    if (!differ.Open(request) || !differ.Compare(report)) return Outcome::kBadInput;
    if (!request.check() || !report.comparison().breaking()) return Outcome::kFine;
    diagnostics.Error("breaking-change", {}, "this change breaks what was valid",
                      "if that is meant, tell the users; 'formerly' keeps an old name working");
    return Outcome::kNo;
  });
}

}  // namespace tfconfig
