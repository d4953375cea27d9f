#include "engine/import/import.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "engine/base/path.h"
#include "engine/base/vendored.h"
#include "engine/base/words.h"
#include "engine/import/features.h"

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

// A catalogue is UTF-8, and nothing says which other encoding a build file has.
void NoteLostCharacters(Draft& draft) {
  constexpr char kLoss[] = " is not UTF-8, so some of its characters were replaced";
  const auto check_help = [&](auto& owner) {
    if (IsUtf8(owner.help)) return;
    owner.doubts.push_back(
        {owner.sources.empty() ? Place() : owner.sources[0], absl::StrCat("its help", kLoss)});
  };
  draft.ForEachOption(check_help);
  for (const DraftRule& rule : draft.rules) {
    if (!IsUtf8(rule.message))
      draft.left_out.push_back(
          {{}, absl::StrCat("the message of the rule '", rule.condition, "'", kLoss)});
  }
  if (!IsUtf8(draft.project))
    draft.left_out.push_back({{}, absl::StrCat("the project's name", kLoss)});
}

}  // namespace

std::unique_ptr<Inspection> Inspection::Make(const Host& host, const ImportInput& input,
                                             Intake& intake, Diagnostics& diagnostics) {
  auto project = std::make_unique<Inspection>();
  project->version = ReadBazelVersion(host, input.workspace).value_or(kNewestBazel);
  bazel::Model& model = project->model.emplace(
      host,
      bazel::Model::Input{input.workspace, project->version, input.repositories, intake.catalogue});
  const bazel::FileTree& tree = model.loaded.tree();
  project->cmake_folder = input.cmake_folder ? input.cmake_folder : options::FindCmakeFolder(tree);
  intake.builds = {tree.HasWorkspaceFile(""), project->cmake_folder.has_value()};

  model.rc.ReportMisreadFiles(Severity::kError, diagnostics);
  if (diagnostics.error_count() > 0) return nullptr;
  options::BazelInput bazel(model);
  bazel.joins_readers = true;
  if (intake.is_exact) bazel.LeaveOutRc();
  const options::Survey& survey = project->survey.emplace(
      host, input.workspace, project->cmake_folder, bazel, intake.catalogue);
  for (const Remark& error : survey.project.errors) diagnostics.Error("syntax-error", error);
  intake.builds.bazel |=
      !intake.is_exact && !(survey.bazel.options.empty() && survey.bazel.values.empty());
  return diagnostics.error_count() > 0 ? nullptr : std::move(project);
}

std::set<std::string> Inspection::UnreadCmakeFolders() const {
  std::set<std::string> folders;
  if (cmake_folder) return folders;
  const auto is_top = [](string_view name) { return name == "CMakeLists.txt"; };
  for (const std::string& path : options::OwnFiles(model->loaded.tree(), is_top)) {
    std::string above = ParentPath(path);
    while (!above.empty() && !folders.contains(above)) above = ParentPath(above);
    if (!IsVendored(path) && above.empty()) folders.insert(ParentPath(path));
  }
  return folders;
}

Draft MakeDraft(Inspection& project, const Intake& intake) {
  options::Survey& survey = *project.survey;
  Draft draft{
      .project = survey.project.name, .builds = intake.builds, .is_strict = !intake.is_exact};
  if (intake.catalogue != nullptr) {
    draft.define_prefix = intake.catalogue->define_prefix;
  } else if (intake.is_exact && intake.builds.bazel && !WordsOf(draft.project).empty()) {
    draft.define_prefix = absl::StrJoin(WordsOf(draft.project), "_") + "_";
  }
  FeatureNamer namer(survey.table, intake.catalogue);
  ConditionWriter writer(survey, intake, namer, draft);
  Drafting work{survey, intake, draft, namer, writer};
  AddFeatures(work);
  AddSettings(work);
  AddLimits(work);
  // These two would change the builds: a profile resets other switches, and a header is a new file.
  if (!intake.is_exact) {
    AddProfiles(work);
    AddHeader(work);
  }
  writer.Finish();
  SettleNames(project.model->configs.names(), intake.catalogue, draft);
  NoteLostCharacters(draft);
  return draft;
}

std::optional<Draft> ImportProject(const Host& host, const ImportInput& input,
                                   Diagnostics& diagnostics) {
  Intake intake;
  const std::unique_ptr<Inspection> project = Inspection::Make(host, input, intake, diagnostics);
  if (project == nullptr) return std::nullopt;
  const options::Survey& survey = *project->survey;
  Draft draft = MakeDraft(*project, intake);
  if (survey.project.was_cut_short) {
    const Remark& cut = survey.project.gaps.back();
    diagnostics.Warning("limit", cut.place, cut.message, "");
  }
  Append(draft.left_out, survey.cmake.left_out);
  Append(draft.left_out, survey.bazel.left_out);
  NoteUnreadBazelFiles(*project->model, draft);
  for (const std::string& folder : project->UnreadCmakeFolders()) {
    draft.left_out.push_back(
        {Place(JoinPath(folder, "CMakeLists.txt")),
         absl::StrCat("this CMake project is not at the top; --cmake=", folder, " imports it")});
  }
  return draft;
}

}  // namespace tfconfig::importer
