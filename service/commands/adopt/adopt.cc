#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "engine/adopt/file_edits.h"
#include "engine/base/encoding.h"
#include "engine/base/path.h"
#include "engine/base/quoting.h"
#include "engine/base/version_text.h"
#include "engine/host/programs.h"
#include "service/api/outcome.h"
#include "service/commands/adopt/pass.h"
#include "service/commands/operations.h"
#include "service/workspace/git.h"
#include "service/workspace/git_ignore.h"
#include "service/workspace/journal.h"
#include "service/workspace/own_catalogue.h"
#include "service/workspace/typed_paths.h"
#include "service/workspace/unified_diff.h"

namespace tfconfig {
namespace {

constexpr char kOldestCmake[] = "3.10";

void DescribeMoved(const importer::Draft& draft, api::Adopted& adopted) {
  draft.ForEachOption([&](const importer::DraftOption& option) {
    api::Adopted::Moved& moved = *adopted.add_moved();
    moved.set_name(Printable(option.name));
    moved.set_bazel(Printable(option.bazel_option));
    moved.set_cmake(Printable(option.cmake_option));
    for (const std::string& difference : option.differences) moved.add_differences(difference);
    for (const Remark& doubt : option.doubts) moved.add_notes(Printable(doubt.message));
  });
}

void DescribeRest(const adopt::Adoption& adoption, api::Adopted& adopted) {
  for (const adopt::LeftOption& option : adoption.left) {
    const auto is_it = [&](const api::Adopted::Moved& one) {
      return one.cmake() == option.name || one.bazel() == option.name;
    };
    if (std::ranges::any_of(adopted.moved(), is_it)) continue;
    api::Adopted::Left& left = *adopted.add_left();
    left.set_name(Printable(option.name));
    left.set_build(std::string(KeyOf(option.build)));
    left.set_file(Printable(option.reason.place.file));
    left.set_line(option.reason.place.line);
    left.set_reason(Printable(option.reason.message));
    left.set_witness(Printable(option.witness));
  }
}

void WarnOfWhatTheModuleNeeds(const EditedFiles& files, const std::string& oldest_cmake,
                              Diagnostics& diagnostics) {
  if (IsVersion(oldest_cmake) && IsOlder(oldest_cmake, kOldestCmake)) {
    diagnostics.Warning("old-cmake", {},
                        absl::StrCat("the project asks for CMake ", oldest_cmake,
                                     ", and the generated module needs ", kOldestCmake),
                        "raise the version in cmake_minimum_required()");
  }
  for (const std::string list :
       {"Makefile.am", "MANIFEST.in", "pyproject.toml", "Cargo.toml", "conanfile.py"}) {
    if (!absl::StrContains(files.Text(list), "CMakeLists.txt")) continue;
    diagnostics.Warning(
        "file-list", Place(list),
        absl::StrCat(list, " names CMakeLists.txt, which now needs the generated module"),
        "if it lists the files of a release, add features.cmake");
  }
}

// A rule such as *.cmake would keep the module out of every clone.
void TellGit(const Workspace& workspace, EditedFiles& files, Diagnostics& diagnostics) {
  const std::vector<std::string> local = {std::string(kSavedRequestsFile),
                                          std::string(kLocalBazelrcFile),
                                          std::string(kLocalCmakeFile)};
  std::vector<std::string> created;
  for (const Revision& revision : files.Revisions(diagnostics)) {
    if (!revision.before) created.push_back(revision.path);
  }
  std::vector<std::string> asked = local;
  Append(asked, created);
  const std::string rules = files.Text(".gitignore");
  // Without git to ask, any rule may cover any new file.
  const std::vector<std::string> ignored =
      IgnoredByGit(workspace, asked).value_or(rules.empty() ? std::vector<std::string>() : created);
  std::string lines;
  for (const std::string& path : asked) {
    const bool is_local = Contains(local, path);
    if (is_local != Contains(ignored, path))
      absl::StrAppend(&lines, is_local ? "/" : "!/", path, "\n");
  }
  if (const std::optional<std::string> fault = EncodingFault(rules)) {
    diagnostics.Warning("not-ignored", Place(".gitignore"), "git cannot read .gitignore: " + *fault,
                        absl::StrCat(kEncodingAdvice, ", and add ", ListInWords(local)));
  } else if (!lines.empty()) {
    files.Put(".gitignore", adopt::WithLinesAtEnd(rules, "# tfconfig\n" + lines));
  }
}

void CheckCommitted(const Workspace& workspace, const std::vector<Revision>& revisions,
                    Diagnostics& diagnostics) {
  Diagnostics faults;
  const std::optional<Git> git = Git::Open(workspace, faults);
  if (!git) {
    diagnostics.Error(
        "uncommitted", {}, "git could not undo the edits: " + faults.Sorted()[0].message,
        FindProgram(workspace.host(), "git") ? "commit the project first, or pass --force"
                                             : "install git, or pass --force");
    return;
  }
  std::vector<std::string> paths;
  for (const Revision& revision : revisions) {
    if (revision.before) paths.push_back(revision.path);
  }
  const absl::StatusOr<std::vector<std::string>> changed =
      paths.empty() ? paths : git->Uncommitted(paths);
  if (!changed.ok())
    diagnostics.Error("git", {}, std::string(changed.status().message()),
                      "pass --force to go on without git");
  for (const std::string& path : changed.value_or(std::vector<std::string>())) {
    diagnostics.Error(
        "uncommitted", Place(path),
        absl::StrCat(path, " has changes that are not committed, so git could not undo its edit"),
        "commit or stash them, or pass --force");
  }
}

std::string CataloguePath(const Workspace& workspace, const std::string& given,
                          Diagnostics& diagnostics) {
  CheckNewCatalogueName(given, "adopt", diagnostics);
  return given.empty() ? OwnCatalogueOrNew(workspace, diagnostics)
                       : PathInWorkspace(workspace, given);
}

std::vector<Revision> PlanRevisions(const Workspace& workspace, const api::AdoptRequest& request,
                                    bool compares, api::Adopted& adopted,
                                    Diagnostics& diagnostics) {
  const adopt::AdoptInput input{
      .project = {workspace.root(),
                  FindRepositories(workspace, request.repositories(), diagnostics),
                  FindCmakeFolder(workspace, request.cmake(), diagnostics)},
      .catalogue_path = CataloguePath(workspace, request.context().catalogue(), diagnostics),
      .names = {request.names().begin(), request.names().end()},
      .is_dry_run = request.dry_run(),
      .compares = compares};
  adopted.set_catalogue(Printable(input.catalogue_path));
  EditedFiles files(workspace);
  std::optional<adopt::Adoption> first =
      diagnostics.error_count() > 0 ? std::nullopt : AdoptInMemory(files, input, diagnostics);
  if (!first) return {};
  // The module of a lost catalogue is then what keeps every option from moving.
  if (first->draft.is_empty() && request.context().catalogue().empty()) {
    if (const auto own = OwnCatalogue(workspace, diagnostics); own && !own->exists)
      ReportMissing(*own, diagnostics);
  }
  DescribeMoved(first->draft, adopted);
  // It goes on until a second run would have nothing to do.
  for (bool may_move_more = first->may_move_more && !first->draft.is_empty(); may_move_more;) {
    std::optional<adopt::Adoption> next = AdoptInMemory(files, input, diagnostics);
    if (!next) return {};
    DescribeMoved(next->draft, adopted);
    may_move_more = next->may_move_more && !next->draft.is_empty();
  }
  DescribeRest(*first, adopted);
  if (!first->draft.is_empty() && !workspace.HasFile(input.catalogue_path)) {
    TellGit(workspace, files, diagnostics);
    WarnOfWhatTheModuleNeeds(files, first->oldest_cmake, diagnostics);
  }
  std::vector<Revision> revisions = files.Revisions(diagnostics);
  if (!revisions.empty() && !request.dry_run() && !request.force())
    CheckCommitted(workspace, revisions, diagnostics);
  if (diagnostics.error_count() > 0) return {};
  for (const Remark& gap : first->gaps)
    diagnostics.Note("not-followed", gap.place, gap.message, "").role = Role::kLeftOut;
  return revisions;
}

// The paths in the answer would seem to be those of the subproject.
void NoteIfRunInSubproject(const Workspace& workspace, Diagnostics& diagnostics) {
  const std::string inner = TopOfCmakeProject(workspace.host());
  if (inner == workspace.root() || !IsWithin(inner, workspace.root())) return;
  diagnostics
      .Note(
          "inner-folder", {},
          absl::StrCat("this is about the project in ", workspace.root(),
                       ", where all paths start"),
          workspace.HasFile("CMakeLists.txt")
              ? absl::StrCat("--workspace=", ShellWord(inner), " adopts the subproject alone")
              : absl::StrCat("--cmake=", ShellWord(inner), " takes that folder as its CMake build"))
      .role = Role::kPreamble;
}

void ReportDiffs(const std::vector<Revision>& revisions, api::Report& report) {
  for (const Revision& revision : revisions) {
    if (revision.before == revision.after) continue;
    api::File& file = *report.add_files();
    file.set_path(Printable(revision.path));
    file.set_state(revision.before ? api::File::stale : api::File::missing);
    file.set_diff(UnifiedDiff(revision));
  }
}

}  // namespace

api::Report Adopt(Host& host, const api::AdoptRequest& request, bool compares) {
  return RunOperation([&](api::Report& report, Diagnostics& diagnostics) {
    const std::optional<Workspace> workspace = OpenWorkspace(
        host, request.context(), request.dry_run() ? Access::kRead : Access::kWrite, diagnostics);
    if (!workspace) return Outcome::kBadInput;
    if (request.context().workspace().empty() && request.cmake().empty())
      NoteIfRunInSubproject(*workspace, diagnostics);
    api::Adopted adopted;
    std::optional<std::vector<Revision>> revisions = ReadJournal(*workspace, diagnostics);
    adopted.set_is_resumed(revisions.has_value());
    if (!revisions) revisions = PlanRevisions(*workspace, request, compares, adopted, diagnostics);
    if (diagnostics.error_count() > 0) return Outcome::kBadInput;
    if (request.dry_run()) {
      ReportDiffs(*revisions, report);
    } else if ((adopted.is_resumed() || !revisions->empty()) &&
               !WriteTogether(*workspace, *revisions, report, diagnostics)) {
      return Outcome::kBadInput;
    }
    *report.mutable_adopted() = std::move(adopted);
    return Outcome::kFine;
  });
}

}  // namespace tfconfig
