#include "service/commands/adopt/pass.h"

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "emitters/catalogue_yaml.h"
#include "engine/adopt/starlark_edits.h"
#include "engine/base/generated_text.h"
#include "engine/base/path.h"
#include "engine/base/quoting.h"
#include "engine/syntax/yaml/edit.h"
#include "service/workspace/outputs.h"

namespace tfconfig {
namespace {

// The entry of a section that a line belongs to.
std::string EntryAt(const std::string& text, int line) {
  const SourceFile file("", text);
  Diagnostics ignored;
  const YamlNode root = ParseYaml(file, ignored);
  std::pair<int, std::string> nearest;
  for (const YamlNode& section : root.children) {
    for (const YamlNode& entry : section.children) {
      const int start = (entry.key.empty() ? entry.location : entry.key_location).line;
      if (start <= line) nearest = std::max(nearest, std::pair(start, entry.key));
    }
  }
  return nearest.second;
}

class Pass {
 public:
  Pass(EditedFiles& files, std::string path, Diagnostics& diagnostics)
      : files_(files),
        workspace_(files.workspace()),
        path_(std::move(path)),
        diagnostics_(diagnostics) {}

  std::optional<adopt::Adoption> Run(adopt::AdoptInput input) {
    if (!ReadCatalogue()) return std::nullopt;
    input.catalogue = existing_ ? &*existing_ : nullptr;
    std::optional<adopt::Adoption> adoption = adopt::Adopt(
        workspace_.host(), input, [&](const importer::Draft& draft) { return Try(draft); },
        diagnostics_);
    if (adoption && !adoption->draft.is_empty()) Apply(*adoption);
    return diagnostics_.error_count() > 0 ? std::nullopt : std::move(adoption);
  }

 private:
  bool ReadCatalogue() {
    text_ = workspace_.Read(path_, diagnostics_);
    if (text_)
      existing_ = LoadCatalogue({&workspace_.host(), workspace_.root(), path_}, diagnostics_);
    if (!existing_) return diagnostics_.error_count() == 0;
    // To wire in a catalogue that was written by hand could change the builds in any way.
    Project project{workspace_.On(workspace_.host()), *std::move(existing_), std::nullopt, path_};
    const std::vector<OutputFile> outputs = ReadOutputFiles(project, diagnostics_);
    const Root above = FindRoot(workspace_.host(), workspace_.root(), "");
    if (path_ == kCatalogueFile && !above.passed_catalogue.empty()) {
      diagnostics_.Error("file", Place(path_),
                         absl::StrCat("this is the catalogue of the project in ", above.folder),
                         "leave out --workspace, or name another file with --catalogue");
    } else if (!outputs.empty() && std::ranges::none_of(outputs, &OutputFile::WasGenerated)) {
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

  adopt::Trial Try(const importer::Draft& draft) const {
    const std::optional<std::string> text = CatalogueText(draft);
    if (!text)
      return {.message =
                  "entries can be added only to a UTF-8 file that has each on lines of its own"};
    OverlayHost host(workspace_.host());
    host.Put(JoinPath(workspace_.root(), path_), *text);
    Diagnostics faults;
    if (std::optional<Catalogue> catalogue =
            LoadCatalogue({&host, workspace_.root(), path_}, faults))
      return {std::move(catalogue)};
    const std::vector<Diagnostic> sorted = faults.Sorted();
    const Diagnostic& fault = *std::ranges::find(sorted, Severity::kError, &Diagnostic::severity);
    return {.fault = EntryAt(*text, fault.place.line), .message = fault.message};
  }

  void WireBazel(const Project& project) {
    for (const auto& [name, version] : MissingModules(project))
      files_.Put("MODULE.bazel", adopt::WithDependency(files_.Text("MODULE.bazel"), name, version));
    const Output* rc = project.catalogue.FindOutput(OutputKind::kBazelrc);
    if (rc == nullptr || !workspace_.IsBazelProject()) return;
    std::string lines;
    const std::string text = files_.Text(".bazelrc");
    if (rc->path != ".bazelrc" && !absl::StrContains(text, rc->path) &&
        !WorkspaceRc(workspace_.host(), workspace_.root(), {}).Includes(rc->path))
      absl::StrAppend(&lines, "import ", RcArgument("%workspace%/" + rc->path), "\n");
    if (!existing_ && !absl::StrContains(text, kLocalBazelrcFile))
      absl::StrAppend(&lines, "try-import %workspace%/", kLocalBazelrcFile, "\n");
    if (!lines.empty()) files_.Put(".bazelrc", adopt::WithLinesAtEnd(text, lines));
  }

  void Generate(const Project& project) {
    RefuseBelowBazelTop(project, diagnostics_);
    for (const OutputFile& file : ReadOutputFiles(project, diagnostics_)) {
      ReportIfNewer(file, Severity::kError, diagnostics_);
      ReportIfOfOtherCatalogue(project, file, Severity::kError, diagnostics_);
      if (file.form == OutputFile::Form::kForeign) {
        diagnostics_.Error(
            "foreign-file", Place(file.path),
            absl::StrCat("tfconfig did not write ", file.path, ", so it will not replace it"),
            "move it away");
      }
      files_.Put(file.path, Revise(project, file, diagnostics_).after);
    }
  }

  // What nothing uses yet comes first. An output may be a region of a file that is edited.
  void Apply(const adopt::Adoption& adoption) {
    const Project project{workspace_.On(workspace_.host()), *Try(adoption.draft).catalogue,
                          std::nullopt, path_};
    files_.Put(path_, *CatalogueText(adoption.draft));
    if (!existing_) Generate(project);
    for (const auto& [path, text] : adoption.texts) files_.Put(path, text);
    WireBazel(project);
    if (existing_) Generate(project);
  }

  EditedFiles& files_;
  const Workspace& workspace_;
  std::string path_;  // Of the catalogue.
  Diagnostics& diagnostics_;
  std::optional<std::string> text_;
  std::optional<Catalogue> existing_;
};

}  // namespace

std::string EditedFiles::Text(const std::string& path) const {
  return host_.Read(JoinPath(real_.root(), path)).value_or("");
}

void EditedFiles::Put(const std::string& path, std::string text) {
  host_.Put(JoinPath(real_.root(), path), std::move(text));
  AddOnce(paths_, path);
}

std::vector<Revision> EditedFiles::Revisions(Diagnostics& diagnostics) const {
  std::vector<Revision> revisions;
  for (const std::string& path : paths_) {
    Revision revision{path, real_.Read(path, diagnostics), Text(path)};
    if (revision.before != revision.after) revisions.push_back(std::move(revision));
  }
  return revisions;
}

std::optional<adopt::Adoption> AdoptInMemory(EditedFiles& files, adopt::AdoptInput input,
                                             Diagnostics& diagnostics) {
  Pass pass(files, input.catalogue_path, diagnostics);
  return pass.Run(std::move(input));
}

}  // namespace tfconfig
