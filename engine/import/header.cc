// Takes a template of configure_file() as the config header, if the catalogue can fill all of it.
#include "absl/strings/str_cat.h"
#include "engine/import/features.h"

namespace tfconfig::importer {
namespace {

bool IsConstantText(const cmake::Items& value) {
  return value.empty() ||
         (value.size() == 1 && value[0].when.is_true() && cmake::IsPortable(value[0].text));
}

void TakeTemplate(const cmake::HeaderTemplate& file, const std::set<std::string>& options,
                  Drafting& work) {
  DraftHeader header{file.output, file.path, file.is_at_only};
  std::map<std::string, const cmake::Lookup*> lookups;
  std::vector<std::string> others;
  for (const auto& [name, value] : file.variables) {
    if (options.contains(name)) continue;
    const auto lookup = work.survey.project.lookups.find(value.size() == 1 ? value[0].text : "");
    if (lookup != work.survey.project.lookups.end() && value[0].when.is_true()) {
      lookups[name] = &lookup->second;
    } else if (IsConstantText(value)) {
      header.values[name] = value.empty() ? "" : value[0].text;
    } else {
      others.push_back(name);
    }
  }
  if (!others.empty() || work.draft.header || file.output.starts_with("..")) {
    const std::string more =
        others.size() > 1 ? absl::StrCat(" and ", others.size() - 1, " more") : "";
    work.draft.left_out.push_back(
        {file.at, absl::StrCat(file.path, " stays with configure_file(): ",
                               others.empty() ? "a catalogue has one header, in the build folder"
                                              : absl::StrCat("it also names ", others[0], more))});
    return;
  }
  for (const auto& [name, lookup] : lookups) work.writer.ProbeFor(*lookup).c_macro = name;
  // The header has only what its template names.
  for (DraftFeature& feature : work.draft.features) {
    if (!feature.macro || file.variables.contains(feature.macro->name)) continue;
    if (!file.variables.contains(feature.cmake_option)) {
      feature.doubts.push_back(
          {file.at, absl::StrCat("the build must go on defining ", feature.macro->name, ", which ",
                                 file.path, " lacks")});
    }
    feature.macro.reset();
  }
  work.draft.header = std::move(header);
}

}  // namespace

void AddHeader(Drafting& work) {
  std::set<std::string> options;
  work.draft.ForEachOption([&](const DraftOption& option) { options.insert(option.cmake_option); });
  for (const cmake::HeaderTemplate& file : work.survey.project.templates) {
    const auto is_option = [&](const auto& variable) { return options.contains(variable.first); };
    if (std::ranges::any_of(file.variables, is_option)) TakeTemplate(file, options, work);
  }
}

}  // namespace tfconfig::importer
