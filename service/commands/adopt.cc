#include "engine/adopt/adopt.h"

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "emitters/catalogue_yaml.h"
#include "engine/adopt/starlark_edits.h"
#include "engine/base/path.h"
#include "engine/base/quoting.h"
#include "engine/base/version_text.h"
#include "engine/host/overlay_host.h"
#include "engine/syntax/yaml/edit.h"
#include "service/api/outcome.h"
#include "service/commands/operations.h"
#include "service/workspace/git.h"
#include "service/workspace/git_ignore.h"
#include "service/workspace/journal.h"
#include "service/workspace/outputs.h"
#include "service/workspace/typed_paths.h"
#include "service/workspace/unified_diff.h"

namespace tfconfig {
namespace {

constexpr char kOldestCmake[] = "3.10";

class Adopter {
 public:
  Adopter(const Workspace& workspace, const api::AdoptRequest& request, api::Report& report,
          Diagnostics& diagnostics)
      : workspace_(workspace),
        request_(request),
        report_(report),
        diagnostics_(diagnostics),
        edited_(workspace.host()) {}

  Outcome Run() {
    const std::optional<std::vector<Revision>> unfinished = ReadJournal(workspace_, diagnostics_);
    report_.mutable_adopted()->set_is_resumed(unfinished.has_value());
    if (unfinished) return Finish(*unfinished);
    if (diagnostics_.error_count() > 0 || !ReadCatalogue()) return Outcome::kBadInput;
    const adopt::AdoptInput input{
        {workspace_.root(), FindRepositories(workspace_, request_.repositories(), diagnostics_),
         FindCmakeFolder(workspace_, request_.cmake(), diagnostics_)},
        path_,
        existing_ ? &*existing_ : nullptr,
        {request_.names().begin(), request_.names().end()}};
    if (diagnostics_.error_count() > 0) return Outcome::kBadInput;
    const std::optional<adopt::Adoption> adoption = adopt::Adopt(
        workspace_.host(), input, [&](const importer::Draft& draft) { return Try(draft); },
        diagnostics_);
    if (!adoption) return Outcome::kBadInput;
    Describe(*adoption);
    if (adoption->draft.is_empty()) return Outcome::kFine;
    const std::vector<Revision> revisions = ReviseAll(*adoption);
    if (diagnostics_.error_count() > 0 || !CanBeUndone(revisions)) return Outcome::kBadInput;
    return Finish(revisions);
  }

 private:
  bool ReadCatalogue() {
    const std::string& given = request_.context().catalogue();
    if (!given.empty() && !given.ends_with(".yaml") && !given.ends_with(".yml")) {
      UsageError(diagnostics_, absl::StrCat("'", given, "' is not the name of a YAML file"),
                 "for adopt, --catalogue names the file to write");
      return false;
    }
    path_ = !given.empty() ? PathInWorkspace(workspace_, given)
                           : std::string(workspace_.HasFile("tfconfig.yml") &&
                                                 !workspace_.HasFile(kCatalogueFile)
                                             ? "tfconfig.yml"
                                             : kCatalogueFile);
    report_.mutable_adopted()->set_catalogue(Printable(path_));
    text_ = workspace_.Read(path_, diagnostics_);
    if (text_)
      existing_ = LoadCatalogue({&workspace_.host(), workspace_.root(), path_}, diagnostics_);
    if (!existing_) return diagnostics_.error_count() == 0;
    // To wire in a catalogue that was written by hand could change a build in ways not compared
    // here.
    Project project{workspace_.On(edited_), *std::move(existing_), false, path_};
    const std::vector<OutputFile> files = ReadOutputFiles(project, diagnostics_);
    if (!files.empty() && std::ranges::none_of(files, &OutputFile::WasGenerated)) {
      diagnostics_.Error(
          "file", Place(path_), absl::StrCat(path_, " exists, but the builds do not use it yet"),
          "delete it, and adopt writes its own; or run `tfconfig generate` and wire it in by hand");
    }
    existing_ = std::move(project.catalogue);
    return diagnostics_.error_count() == 0;
  }

  std::optional<std::string> CatalogueText(const importer::Draft& draft) const {
    if (!existing_) return EmitCatalogue(draft);
    std::optional<std::string> text = text_;
    for (const auto& [key, entries] : EmitAdditions(draft, *existing_)) {
      if (text && !entries.empty()) text = AppendToYamlSection(*text, key, entries);
    }
    return text;
  }

  adopt::Trial Try(const importer::Draft& draft) {
    const std::optional<std::string> text = CatalogueText(draft);
    if (!text)
      return {.message =
                  "entries can be added only to a UTF-8 file that has each on lines of its own"};
    edited_.Put(JoinPath(workspace_.root(), path_), *text);
    Diagnostics faults;
    adopt::Trial trial{LoadCatalogue({&edited_, workspace_.root(), path_}, faults)};
    if (trial.catalogue) return trial;
    const std::vector<Diagnostic> sorted = faults.Sorted();
    const Diagnostic& fault = *std::ranges::find(sorted, Severity::kError, &Diagnostic::severity);
    trial.message = fault.message;
    const SourceFile file(path_, *text);
    const YamlNode root = ParseYaml(file, faults);
    int nearest = 0;
    for (const YamlNode& section : root.children) {
      for (const YamlNode& entry : section.children) {
        const int line = (entry.key.empty() ? entry.location : entry.key_location).line;
        if (line <= fault.place.line && line > nearest)
          std::tie(nearest, trial.fault) = std::pair(line, entry.key);
      }
    }
    return trial;
  }

  void Describe(const adopt::Adoption& adoption) {
    api::Adopted& adopted = *report_.mutable_adopted();
    report_.set_project(Printable(adoption.draft.project));
    adoption.draft.ForEachOption([&](const importer::DraftOption& option) {
      api::Adopted::Moved& moved = *adopted.add_moved();
      moved.set_name(Printable(option.name));
      moved.set_bazel(Printable(option.bazel_option));
      moved.set_cmake(Printable(option.cmake_option));
      for (const std::string& difference : option.differences) moved.add_differences(difference);
      for (const Remark& doubt : option.doubts) moved.add_notes(Printable(doubt.message));
    });
    for (size_t i = 0; i < adoption.left.size(); ++i) {
      const adopt::LeftOption& option = adoption.left[i];
      api::Adopted::Left& left = *adopted.add_left();
      left.set_name(Printable(option.name));
      left.set_build(std::string(KeyOf(option.build)));
      left.set_file(Printable(option.reason.place.file));
      left.set_line(request_.dry_run() ? option.reason.place.line : adoption.new_lines[i]);
      left.set_reason(Printable(option.reason.message));
      left.set_witness(Printable(option.witness));
    }
    for (const Remark& gap : adoption.gaps)
      diagnostics_.Note("not-followed", gap.place, gap.message, "").role = Role::kLeftOut;
    if (!existing_ && !adoption.draft.is_empty() && IsVersion(adoption.oldest_cmake) &&
        IsOlder(adoption.oldest_cmake, kOldestCmake)) {
      diagnostics_.Warning("old-cmake", {},
                           absl::StrCat("the project asks for CMake ", adoption.oldest_cmake,
                                        ", and the generated module needs ", kOldestCmake),
                           "raise the version in cmake_minimum_required()");
    }
  }

  std::string Current(const std::string& path) const {
    return edited_.Read(JoinPath(workspace_.root(), path)).value_or("");
  }

  void Put(const std::string& path, std::string text) {
    edited_.Put(JoinPath(workspace_.root(), path), std::move(text));
    AddOnce(paths_, path);
  }

  void WireBazel(const Project& project) {
    for (const auto& [name, version] : MissingModules(project))
      Put("MODULE.bazel", adopt::WithDependency(Current("MODULE.bazel"), name, version));
    const Output* rc = project.catalogue.FindOutput(OutputKind::kBazelrc);
    if (rc == nullptr || !workspace_.IsBazelProject()) return;
    std::string lines;
    const WorkspaceRc files(edited_, workspace_.root(), {});
    if (rc->path != ".bazelrc" && !files.Includes(rc->path) &&
        !absl::StrContains(Current(".bazelrc"), rc->path))
      absl::StrAppend(&lines, "import ", RcArgument("%workspace%/" + rc->path), "\n");
    if (!existing_ && !absl::StrContains(Current(".bazelrc"), kLocalBazelrcFile))
      absl::StrAppend(&lines, "try-import %workspace%/", kLocalBazelrcFile, "\n");
    if (!lines.empty()) Put(".bazelrc", adopt::WithLinesAtEnd(Current(".bazelrc"), lines));
  }

  // A rule such as *.cmake would keep the module out of every clone.
  void TellGit() {
    const std::vector<std::string> local = {std::string(kSavedRequestsFile),
                                            std::string(kLocalBazelrcFile),
                                            std::string(kLocalCmakeFile)};
    std::vector<std::string> asked = local;
    for (const std::string& path : paths_) {
      if (!workspace_.HasFile(path)) asked.push_back(path);
    }
    const std::vector<std::string> ignored = IgnoredByGit(workspace_, asked);
    std::string lines;
    for (const std::string& path : asked) {
      const bool is_local = Contains(local, path);
      if (is_local != Contains(ignored, path))
        absl::StrAppend(&lines, is_local ? "/" : "!/", path, "\n");
    }
    if (!lines.empty())
      Put(".gitignore", adopt::WithLinesAtEnd(Current(".gitignore"), "# tfconfig\n" + lines));
  }

  // What nothing uses yet comes first.
  std::vector<Revision> ReviseAll(const adopt::Adoption& adoption) {
    adopt::Trial trial = Try(adoption.draft);
    paths_ = {path_};
    const Project project{workspace_.On(edited_), *std::move(trial.catalogue), false, path_};
    for (const Output& output : project.catalogue.outputs) AddOnce(paths_, output.path);
    for (const auto& [path, text] : adoption.texts) Put(path, text);
    WireBazel(project);
    for (const OutputFile& file : ReadOutputFiles(project, diagnostics_)) {
      ReportIfNewer(file, Severity::kError, diagnostics_);
      if (file.form == OutputFile::Form::kForeign) {
        diagnostics_.Error(
            "foreign-file", Place(file.path),
            absl::StrCat("tfconfig did not write ", file.path, ", so it will not replace it"),
            "move it away");
      }
      Put(file.path, Revise(project, file, diagnostics_).after);
    }
    if (!existing_) TellGit();
    std::vector<Revision> revisions;
    for (const std::string& path : paths_) {
      Revision revision{path, workspace_.Read(path, diagnostics_), Current(path)};
      if (revision.before != revision.after) revisions.push_back(std::move(revision));
    }
    return revisions;
  }

  bool CanBeUndone(const std::vector<Revision>& revisions) {
    if (request_.dry_run() || request_.force()) return true;
    Diagnostics faults;
    const std::optional<Git> git = Git::Open(workspace_, faults);
    if (!git) {
      diagnostics_.Error("uncommitted", {},
                         "git could not undo the edits: " + faults.Sorted()[0].message,
                         "commit the project first, or pass --force");
      return false;
    }
    std::vector<std::string> paths;
    for (const Revision& revision : revisions) {
      if (revision.before) paths.push_back(revision.path);
    }
    const absl::StatusOr<std::vector<std::string>> changed =
        paths.empty() ? paths : git->Uncommitted(paths);
    if (!changed.ok())
      diagnostics_.Error("git", {}, std::string(changed.status().message()),
                         "pass --force to go on without git");
    for (const std::string& path : changed.value_or(std::vector<std::string>())) {
      diagnostics_.Error(
          "uncommitted", Place(path),
          absl::StrCat(path, " has changes that are not committed, so git could not undo its edit"),
          "commit or stash them, or pass --force");
    }
    return diagnostics_.error_count() == 0;
  }

  Outcome Finish(const std::vector<Revision>& revisions) {
    if (!request_.dry_run())
      return WriteTogether(workspace_, revisions, report_, diagnostics_) ? Outcome::kFine
                                                                         : Outcome::kBadInput;
    for (const Revision& revision : revisions) {
      if (revision.before == revision.after) continue;
      api::File& file = *report_.add_files();
      file.set_path(Printable(revision.path));
      file.set_state(revision.before ? api::File::stale : api::File::missing);
      file.set_diff(UnifiedDiff(revision));
    }
    return Outcome::kFine;
  }

  const Workspace& workspace_;
  const api::AdoptRequest& request_;
  api::Report& report_;
  Diagnostics& diagnostics_;
  std::string path_;  // Of the catalogue.
  std::optional<std::string> text_;
  std::optional<Catalogue> existing_;
  OverlayHost edited_;
  std::vector<std::string> paths_;  // Of the files that may change, in the order of writing.
};

}  // namespace

api::Report Adopt(Host& host, const api::AdoptRequest& request) {
  return RunOperation([&](api::Report& report, Diagnostics& diagnostics) {
    const std::optional<Workspace> workspace = OpenWorkspace(
        host, request.context(), request.dry_run() ? Access::kRead : Access::kWrite, diagnostics);
    return workspace ? Adopter(*workspace, request, report, diagnostics).Run() : Outcome::kBadInput;
  });
}

}  // namespace tfconfig
