#include "engine/lint/build_mentions.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "engine/base/path.h"
#include "engine/base/words.h"

namespace tfconfig::lint {

bool BuildMentions::InFile(const SourceFile& file, string_view name) {
  if (!Mentions(file.text(), name)) return false;
  const std::vector<string_view> lines = absl::StrSplit(file.text(), '\n');
  return std::ranges::any_of(lines, [&](string_view line) {
    line = absl::StripLeadingAsciiWhitespace(line);
    const bool is_directive =
        absl::StartsWith(line, "#define") || absl::StartsWith(line, "#cmakedefine");
    return (is_directive || !absl::StartsWith(line, "#")) && Mentions(line, name) &&
           !generated_.Holds(file, line.data() - file.text().data());
  });
}

bool BuildMentions::IsCatalogues(const std::string& macro) const {
  const auto has_it = [&](const Feature& feature) { return feature.names.c_macro == macro; };
  return context_.input.owns_catalogue &&
         std::ranges::any_of(context_.input.catalogue->features, has_it);
}

bool BuildMentions::InBazel(const std::string& macro) {
  const auto in_rc = [&](const RcLine& line) {
    return std::ranges::any_of(line.arguments,
                               [&](const RcWord& word) { return Mentions(word.text, macro); });
  };
  // A macro of Starlark may compute the name.
  const auto is_set_by = [&](const options::Option& option) {
    return std::ranges::count(option.macros, macro, &options::ControlledMacro::name) > 0;
  };
  const bool is_catalogues = IsCatalogues(macro);
  const auto in_file = [&](const bazel::LoadedFile* file) {
    return InFile(*file->source, macro) || (is_catalogues && InFile(*file->source, kDefinesMacro));
  };
  return std::ranges::any_of(survey_.bazel.options, is_set_by) ||
         std::ranges::any_of(context_.rc.lines(), in_rc) ||
         std::ranges::any_of(context_.workspace.files(), in_file);
}

bool BuildMentions::InCmake(const std::string& macro) {
  // An option of that name is no definition of it.
  const bool is_option =
      std::ranges::count(survey_.cmake.options, macro, &options::Option::name) > 0;
  const bool is_catalogues = IsCatalogues(macro);
  const auto in_file = [&](const auto& entry) {
    return (!is_option && InFile(*entry.second, macro)) ||
           (is_catalogues && InFile(*entry.second, "TFCONFIG_DEFINES"));
  };
  return survey_.project.macros.contains(macro) ||
         std::ranges::any_of(survey_.project.files, in_file) || InOtherCmakeFiles(macro);
}

bool BuildMentions::InOtherCmakeFiles(const std::string& name) {
  if (!other_files_) {
    other_files_.emplace();
    const auto may_be_read = [](string_view file) {
      return options::IsCmakeFile(file) || absl::EndsWith(file, ".in");
    };
    for (const std::string& path : options::OwnFiles(context_.workspace.tree(), may_be_read)) {
      if (survey_.project.files.contains(path)) continue;
      other_files_->push_back(&sources_.Add(
          path, context_.host.Read(JoinPath(context_.input.workspace, path)).value_or("")));
    }
  }
  return std::ranges::any_of(*other_files_,
                             [&](const SourceFile* file) { return InFile(*file, name); });
}

}  // namespace tfconfig::lint
