#include "engine/lint/both_builds.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "engine/base/path.h"

namespace tfconfig::lint {
namespace {

// As the program, or as a converter such as bazel_to_cmake.py. Not a file such as BUILD.bazel.
bool NamesBazel(const cmake::Word& word) {
  const std::string name = absl::AsciiStrToLower(BaseName(word.text));
  return absl::StrContains(name, "bazel") && !absl::StrContains(name, ".bazel") &&
         !absl::StrContains(name, " ");
}

bool CmakeRunsBazel(const cmake::Project& project) {
  constexpr string_view kRunners[] = {"find_package",      "find_program",
                                      "execute_process",   "add_custom_command",
                                      "add_custom_target", "externalproject_add"};
  bool runs = false;
  for (const auto& entry : project.scripts) {
    cmake::ForEachCommand(entry.second.commands, [&](const cmake::Command& command) {
      runs |= Contains(kRunners, command.name) && std::ranges::any_of(command.words, NamesBazel);
    });
  }
  return runs;
}

bool SaysItIsGenerated(const SourceFile& file) {
  constexpr size_t kHead = 1500;
  const std::string head = absl::AsciiStrToLower(file.text().substr(0, kHead));
  return absl::StrContains(head, "generated") && absl::StrContains(head, "do not edit") &&
         !absl::StrContains(head, "tfconfig");
}

}  // namespace

bool IsOneMadeFromTheOther(Context& context, const cmake::Project& project,
                           const std::string& folder) {
  const auto top = project.files.find(JoinPath(folder, "CMakeLists.txt"));
  if (CmakeRunsBazel(project) || (top != project.files.end() && SaysItIsGenerated(*top->second)))
    return true;
  const bazel::Package* root = context.loaded.Find("//:all").package;
  return root != nullptr && (SaysItIsGenerated(*root->file) ||
                             absl::StrContains(root->file->text(), "@rules_foreign_cc//"));
}

BothBuilds::BothBuilds(Context& on, CmakeBuild& build)
    : context(on),
      top_file(JoinPath(build.folder, "CMakeLists.txt")),
      bazel_text(std::async(std::launch::async, IndexBazelFiles, std::cref(on))),
      templates(std::async(std::launch::async, ReadTemplates, std::cref(on), std::cref(build))),
      survey(build.project, build.diagram, options::BazelInput(on),
             on.input.owns_catalogue ? on.input.catalogue : nullptr),
      mentions(on, build, survey, bazel_text.get(), templates.get()) {}

Finding& BothBuilds::Report(const Location& at, std::string message, std::string help,
                            const options::Option* other) {
  Finding& finding = context.Report(Severity::kWarning, at, std::move(message), std::move(help));
  finding.shares_place = true;
  finding.causes.push_back(top_file);
  if (other != nullptr)
    AddNote(finding, other->at, absl::StrCat("the other build's option, ", other->name));
  return finding;
}

void CompareBuilds(Context& context, absl::FunctionRef<void(BothBuilds&)> compare) {
  if (!context.input.cmake_folder && !options::FindCmakeFolder(context.loaded.tree())) return;
  ForEachCmakeBuild(context, [&](CmakeBuild& build) {
    // What a file that was not read would define is unknown.
    if (!build.IsWhole() || IsOneMadeFromTheOther(context, build.project, build.folder)) return;
    BothBuilds builds(context, build);
    compare(builds);
  });
}

}  // namespace tfconfig::lint
