#include "engine/import/import.h"

#include "absl/strings/str_cat.h"
#include "emitters/catalogue_yaml.h"
#include "engine/base/path.h"
#include "engine/host/spelling.h"
#include "service/api/outcome.h"
#include "service/commands/operations.h"
#include "service/workspace/generated_files.h"
#include "service/workspace/own_catalogue.h"
#include "service/workspace/project.h"
#include "service/workspace/typed_paths.h"

namespace tfconfig {
namespace {

// Relative to the workspace. Links below its root stay in the path, for Workspace::Write to refuse.
std::string PathOfNewFile(const Workspace& workspace, const std::string& given) {
  const Host& host = workspace.host();
  const std::string path = PathFromHere(host, given);
  for (std::string folder = path; folder != ParentPath(folder);) {
    folder = ParentPath(folder);
    if (host.RealPath(folder) == workspace.root()) return RelativePath(path, folder);
  }
  return PathInWorkspace(workspace, given);
}

// Relative to the workspace. Reports one that is there already.
std::string ChooseFile(const Workspace& workspace, const api::ImportRequest& request,
                       Diagnostics& diagnostics) {
  const std::string& given = request.context().catalogue();
  CheckNewCatalogueName(given, "import", diagnostics);
  std::string path =
      given.empty() ? OwnCatalogueOrNew(workspace, diagnostics) : PathOfNewFile(workspace, given);
  if (given.empty() && workspace.HasFile("tfconfig.yml")) path = "tfconfig.yml";
  if (!request.dry_run() &&
      workspace.host().KindOf(JoinPath(workspace.root(), path)) != FileKind::kMissing) {
    diagnostics
        .Error("file", {}, absl::StrCat(path, " exists, and import never overwrites a catalogue"),
               "print the result with --dry-run, or write it elsewhere with --catalogue=FILE")
        .place.file = path;
  }
  return path;
}

// A file that the user has named may lie outside the workspace.
bool Write(const Workspace& workspace, const std::string& path, api::Report& report,
           Diagnostics& diagnostics) {
  const std::string absolute = JoinPath(workspace.root(), path);
  if (IsWithin(absolute, workspace.root()))
    return workspace.Write({{path, std::nullopt, report.text()}}, report, diagnostics);
  if (const absl::Status status = workspace.host().Replace({{absolute, report.text()}});
      !status.ok()) {
    diagnostics.Error("file", {}, std::string(status.message()), "name a file that you may write");
    return false;
  }
  api::File& file = *report.add_files();
  file.set_path(Printable(absolute));
  file.set_state(api::File::created);
  return true;
}

void Describe(const importer::Draft& draft, api::Report& report, Diagnostics& diagnostics) {
  report.set_project(Printable(draft.project));
  report.set_text(EmitCatalogue(draft));
  const auto add_doubts = [&](const std::string& name, const std::vector<Remark>& doubts) {
    for (const Remark& doubt : doubts)
      diagnostics.Note("import-doubt", doubt.place, absl::StrCat(name, ": ", doubt.message), "")
          .role = Role::kDoubt;
  };
  api::Imported& imported = *report.mutable_imported();
  imported.set_is_starter(draft.is_empty());
  for (const importer::DraftFeature& feature : draft.features) {
    api::Imported::Option& option = *imported.add_options();
    option.set_name(Printable(feature.name));
    option.set_bazel(Printable(feature.bazel_option));
    option.set_cmake(Printable(feature.cmake_option));
    option.set_c_macro(feature.macro ? Printable(feature.macro->name) : "");
    option.set_paired_by(feature.paired_by);
    add_doubts(feature.name, feature.doubts);
  }
  for (const importer::DraftSetting& setting : draft.settings) {
    imported.add_settings(setting.name);
    add_doubts(setting.name, setting.doubts);
  }
  for (const Remark& item : draft.left_out)
    diagnostics.Note("not-imported", item.place, item.message, "").role = Role::kLeftOut;
}

Outcome RunImport(Host& host, const api::ImportRequest& request, api::Report& report,
                  Diagnostics& diagnostics) {
  const std::optional<Workspace> workspace = OpenWorkspace(
      host, request.context(), request.dry_run() ? Access::kRead : Access::kWrite, diagnostics);
  if (!workspace) return Outcome::kBadInput;
  const std::string path = ChooseFile(*workspace, request, diagnostics);
  const importer::ImportInput input{
      workspace->root(), FindRepositories(*workspace, request.repositories(), diagnostics),
      FindCmakeFolder(*workspace, request.cmake(), diagnostics)};
  if (diagnostics.error_count() > 0) return Outcome::kBadInput;
  std::optional<importer::Draft> draft = importer::ImportProject(host, input, diagnostics);
  if (!draft) return Outcome::kBadInput;
  for (const GeneratedPiece& piece : FindGeneratedPieces(*workspace)) {
    draft->left_out.push_back({piece.place,
                               "tfconfig generated this, so its features already have a catalogue: "
                               "keep that one, or restore it from version control"});
  }
  Describe(*draft, report, diagnostics);
  return request.dry_run() || Write(*workspace, path, report, diagnostics) ? Outcome::kFine
                                                                           : Outcome::kBadInput;
}

}  // namespace

api::Report Import(Host& host, const api::ImportRequest& request) {
  return RunOperation([&](api::Report& report, Diagnostics& diagnostics) {
    return RunImport(host, request, report, diagnostics);
  });
}

}  // namespace tfconfig
