#include "engine/lint/build_mentions.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "engine/base/path.h"

namespace tfconfig::lint {

BuildMentions::BuildMentions(Context& context, const options::Survey& survey)
    : context_(context), survey_(survey) {
  for (const options::Option& option : survey.cmake.options) cmake_options_.insert(option.name);
  if (!context.input.owns_catalogue) return;
  for (const Feature& feature : context.input.catalogue->features)
    catalogue_macros_.insert(feature.names.c_macro);
}

void BuildMentions::Add(const SourceFile& file, MentionIndex& index) {
  for (string_view line : absl::StrSplit(WithoutBom(file.text()), '\n', absl::SkipWhitespace())) {
    line = absl::StripLeadingAsciiWhitespace(line);
    const bool is_directive =
        absl::StartsWith(line, "#define") || absl::StartsWith(line, "#cmakedefine");
    if ((is_directive || !absl::StartsWith(line, "#")) &&
        !generated_.Holds(file, line.data() - file.text().data()))
      index.Add(line);
  }
}

const MentionIndex& BuildMentions::BazelFiles() {
  if (bazel_files_) return *bazel_files_;
  MentionIndex& index = bazel_files_.emplace();
  for (const bazel::LoadedFile* file : context_.loaded.files()) Add(*file->source, index);
  for (const RcLine& line : context_.rc.lines()) {
    for (const RcWord& word : line.arguments) index.Add(word.text);
  }
  // A macro of Starlark may compute the name.
  for (const options::Option& option : survey_.bazel.options) {
    for (const options::ControlledMacro& macro : option.macros) index.Add(macro.name);
  }
  return index;
}

const MentionIndex& BuildMentions::CmakeFiles() {
  if (cmake_files_) return *cmake_files_;
  MentionIndex& index = cmake_files_.emplace();
  for (const auto& entry : survey_.project.files) Add(*entry.second, index);
  return index;
}

bool BuildMentions::InBazel(const std::string& macro) {
  return BazelFiles().Has(macro) ||
         (catalogue_macros_.contains(macro) && BazelFiles().Has(kDefinesMacro));
}

bool BuildMentions::InCmake(const std::string& macro) {
  // An option of that name is no definition of it.
  return survey_.project.macros.contains(macro) ||
         (!cmake_options_.contains(macro) && CmakeFiles().Has(macro)) ||
         (catalogue_macros_.contains(macro) && CmakeFiles().Has("TFCONFIG_DEFINES")) ||
         InOtherCmakeFiles(macro);
}

bool BuildMentions::InOtherCmakeFiles(const std::string& name) {
  if (!other_files_) {
    other_files_.emplace();
    const auto may_be_read = [](string_view file) {
      return options::IsCmakeFile(file) || absl::EndsWith(file, ".in");
    };
    for (const std::string& path : options::OwnFiles(context_.loaded.tree(), may_be_read)) {
      if (survey_.project.files.contains(path)) continue;
      Add(sources_.Add(path,
                       context_.host.Read(JoinPath(context_.input.workspace, path)).value_or("")),
          *other_files_);
    }
  }
  return other_files_->Has(name);
}

}  // namespace tfconfig::lint
