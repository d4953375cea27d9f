#include "engine/import/import.h"

#include "absl/strings/str_cat.h"
#include "engine/base/path.h"
#include "engine/base/vendored.h"
#include "engine/builds/bazel/model.h"
#include "engine/import/features.h"
#include "engine/import/naming.h"

namespace tfconfig::importer {
namespace {

void NoteUnreadBazelFiles(const bazel::Model& model, Draft& draft) {
  using Kind = bazel::LoadFault::Kind;
  for (const bazel::LoadedFile* file : model.loaded.files()) {
    for (const bazel::LoadFault& fault : file->faults) {
      if (fault.kind != Kind::kSyntax && fault.kind != Kind::kUnreadable &&
          fault.kind != Kind::kCap && fault.kind != Kind::kStatementFailed)
        continue;
      draft.left_out.push_back(
          {fault.place, absl::StrCat("this file was not read in full: ", fault.message)});
      break;
    }
  }
  for (const WorkspaceRc::BadImport& bad : model.rc.bad_imports())
    draft.left_out.push_back({bad.path.at, absl::StrCat(bad.path.text, " could not be imported")});
}

// Only the outermost, as the others are likely their subfolders.
void NoteUnreadCmakeProjects(const bazel::FileTree& tree, Draft& draft) {
  std::set<std::string> folders;
  const auto is_top = [](string_view name) { return name == "CMakeLists.txt"; };
  for (const std::string& path : options::OwnFiles(tree, is_top)) {
    std::string above = ParentPath(path);
    while (!above.empty() && !folders.contains(above)) above = ParentPath(above);
    if (IsVendored(path) || !above.empty()) continue;
    folders.insert(ParentPath(path));
    draft.left_out.push_back(
        {Place(path), absl::StrCat("this CMake project is not at the top; --cmake=",
                                   ParentPath(path), " imports it")});
  }
}

// A catalogue is UTF-8, and nothing says which other encoding a build file has.
void NoteLostCharacters(Draft& draft) {
  constexpr char kLoss[] = " is not UTF-8, so some of its characters were replaced";
  const auto check_help = [&](auto& owner) {
    if (IsUtf8(owner.help)) return;
    owner.doubts.push_back(
        {owner.sources.empty() ? Place() : owner.sources[0], absl::StrCat("its help", kLoss)});
  };
  std::ranges::for_each(draft.features, check_help);
  std::ranges::for_each(draft.settings, check_help);
  for (const DraftRule& rule : draft.rules) {
    if (!IsUtf8(rule.message))
      draft.left_out.push_back(
          {{}, absl::StrCat("the message of the rule '", rule.condition, "'", kLoss)});
  }
  if (!IsUtf8(draft.project))
    draft.left_out.push_back({{}, absl::StrCat("the project's name", kLoss)});
}

}  // namespace

std::optional<Draft> ImportProject(const Host& host, const ImportInput& input,
                                   Diagnostics& diagnostics) {
  const BazelVersion version = ReadBazelVersion(host, input.workspace).value_or(kNewestBazel);
  bazel::Model model(host, input.workspace, version, input.repositories, nullptr);
  const bazel::FileTree& tree = model.loaded.tree();
  const std::optional<std::string> cmake_folder =
      input.cmake_folder ? input.cmake_folder : options::FindCmakeFolder(tree);

  model.rc.ReportMisreadFiles(Severity::kError, diagnostics);
  if (diagnostics.error_count() > 0) return std::nullopt;
  options::Survey survey(host, input.workspace, cmake_folder, options::BazelInput(model), nullptr);
  for (const Remark& error : survey.project.errors) diagnostics.Error("syntax-error", error);
  if (diagnostics.error_count() > 0) return std::nullopt;

  Draft draft{.project = survey.project.name};
  AddFeatures(survey, draft);
  if (survey.project.was_cut_short) {
    const Remark& cut = survey.project.gaps.back();
    diagnostics.Warning("limit", cut.place, cut.message, "");
  }
  AddSettings(survey, draft);
  SettleNames(model.configs.names(), draft);
  NoteLostCharacters(draft);
  NoteUnreadBazelFiles(model, draft);
  if (!cmake_folder) NoteUnreadCmakeProjects(tree, draft);
  return draft;
}

}  // namespace tfconfig::importer
