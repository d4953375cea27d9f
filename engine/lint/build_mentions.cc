#include "engine/lint/build_mentions.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "engine/base/path.h"

namespace tfconfig::lint {
namespace {

bool TakesMacros(const Catalogue& catalogue, BuildSystem build, const MentionIndex& files) {
  return TakesDefines(build, files) || TakesHeader(catalogue, build, files);
}

}  // namespace

bool NamesTarget(const Catalogue& catalogue, BuildSystem build, const MentionIndex& files,
                 string_view target) {
  if (build == BuildSystem::kBazel)
    return files.Has(catalogue.LabelOf(target)) ||
           (catalogue.package.empty() && files.Has(absl::StrCat(":", target)));
  return files.Has(absl::StrCat(catalogue.cmake_namespace, "::", target)) ||
         files.Has(absl::StrCat(catalogue.cmake_namespace, "_", target));
}

bool TakesHeader(const Catalogue& catalogue, BuildSystem build, const MentionIndex& files) {
  return catalogue.header &&
         (NamesTarget(catalogue, build, files, kHeaderTarget) || files.Has("TFCONFIG_HEADER") ||
          std::ranges::any_of(catalogue.bundles, [&](const Bundle& bundle) {
            return NamesTarget(catalogue, build, files, bundle.target);
          }));
}

bool TakesDefines(BuildSystem build, const MentionIndex& files) {
  return files.Has(build == BuildSystem::kBazel ? kDefinesMacro : "TFCONFIG_DEFINES");
}

MentionIndex IndexBazelFiles(const Context& context) {
  MentionIndex index;
  GeneratedText generated;
  for (const bazel::LoadedFile* file : context.loaded.files())
    index.AddOwnLines(*file->source, generated);
  for (const RcLine& line : context.rc.lines()) {
    for (const RcWord& word : line.arguments) index.Add(word.text);
  }
  return index;
}

std::vector<std::string> ReadTemplates(const Context& context, const CmakeBuild& build) {
  const auto is_template = [](string_view file) { return absl::EndsWith(file, ".in"); };
  std::vector<std::string> paths = options::OwnFiles(context.loaded.tree(), is_template);
  for (const auto& entry : build.project.files) {
    if (!build.project.scripts.contains(entry.first)) AddOnce(paths, entry.first);
  }
  return Mapped(paths, [&](const std::string& path) { return context.Read(path); });
}

BuildMentions::BuildMentions(Context& context, const CmakeBuild& build,
                             const options::Survey& survey, MentionIndex bazel_files,
                             std::vector<std::string> templates)
    : context_(context),
      build_(build),
      survey_(survey),
      bazel_files_(std::move(bazel_files)),
      templates_(std::move(templates)) {
  // A macro of Starlark may compute the name.
  for (const options::Option& option : survey.bazel.options) {
    for (const options::ControlledMacro& macro : option.macros) bazel_files_.Add(macro.name);
  }
  for (const options::Option& option : survey.cmake.options) cmake_options_.insert(option.name);
  constexpr string_view kBringers[] = {"fetchcontent_makeavailable", "cpmaddpackage",
                                       "find_package"};
  brings_other_projects_ = !survey.project.gaps.empty();
  for (const auto& entry : survey.project.scripts) {
    cmake::ForEachCommand(entry.second.commands, [&](const cmake::Command& command) {
      brings_other_projects_ |= Contains(kBringers, command.name);
    });
  }
  if (!context.input.owns_catalogue) return;
  for (const MacroRule& rule : context.input.catalogue->macros) catalogue_macros_.insert(rule.name);
}

bool BuildMentions::InBazel(const std::string& macro) {
  return bazel_files_.Has(macro) ||
         (catalogue_macros_.contains(macro) &&
          TakesMacros(*context_.input.catalogue, BuildSystem::kBazel, bazel_files_));
}

bool BuildMentions::InCmake(const std::string& macro) {
  // An option of that name is no definition of it.
  return survey_.project.macros.contains(macro) ||
         (!cmake_options_.contains(macro) && build_.text.Has(macro)) ||
         (catalogue_macros_.contains(macro) &&
          TakesMacros(*context_.input.catalogue, BuildSystem::kCmake, build_.text)) ||
         InOtherCmakeFiles(macro);
}

bool BuildMentions::IsRead(const options::Option& option) {
  if (option.is_read) return true;
  // It is the project's own if it starts as the project's name does, or as an option that is read.
  const std::string name = absl::AsciiStrToLower(option.name);
  const std::string start = name.substr(0, name.find('_')) + "_";
  const auto starts_alike = [&](const options::Option& other) {
    return other.is_read && absl::StartsWithIgnoreCase(other.name, start);
  };
  const bool is_named_for_project =
      !survey_.project.name.empty() && absl::StartsWithIgnoreCase(name, survey_.project.name);
  const bool is_own =
      is_named_for_project ||
      (survey_.HasOwnPrefix(name) && (option.entry == nullptr || !option.entry->is_cache_entry) &&
       std::ranges::any_of(survey_.cmake.options, starts_alike));
  return (brings_other_projects_ && !is_own) || InOtherCmakeFiles(option.name);
}

bool BuildMentions::InOtherCmakeFiles(const std::string& name) {
  if (build_.other_text.Has(name)) return true;
  // Some projects have megabytes of templates for other tools, and few names are asked for.
  return std::ranges::any_of(templates_, [&](const std::string& text) {
    if (!Mentions(text, name)) return false;
    const SourceFile file("", text);
    GeneratedText generated;
    MentionIndex lines;
    lines.AddOwnLines(file, generated);
    return lines.Has(name);
  });
}

}  // namespace tfconfig::lint
