// An option that only one of the two builds has. Most are so on purpose, which is why the rule is
// off unless asked for.
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "engine/base/vendored.h"
#include "engine/builds/options/names.h"
#include "engine/lint/both_builds.h"

namespace tfconfig::lint {
namespace {

// In Bazel such things are a matter of which targets and flags one names, and need no option.
bool IsAboutBuilding(const options::Option& option) {
  return option.macros.empty() && options::IsAboutBuilding(option.name);
}

// The defines that the catalogue keeps out of CMake, or has as former names.
std::set<std::string> DefinesOfBazelAlone(const Context& context) {
  std::set<std::string> defines;
  if (!context.input.owns_catalogue) return defines;
  const auto add = [&](const FeatureNames& names) {
    defines.insert({names.on.define, names.off.define});
  };
  for (const Feature& feature : context.input.catalogue->features) {
    if (!feature.builds.cmake) add(feature.names);
    for (const FormerName& former : feature.former_names) add(former.names);
  }
  return defines;
}

void FindOneSidedOptions(BothBuilds& builds) {
  const options::Survey& survey = builds.survey;
  const auto subject_of = [&](const std::string& name) {
    return options::SubjectOf(name, survey.prefixes);
  };
  std::set<const options::Option*> paired;
  // Those of CMake's choices, and of the options that Bazel may spell in a second way.
  std::set<std::string> subjects;
  for (const options::TextOption& value : survey.cmake.values)
    subjects.insert(subject_of(value.name));
  for (const options::Pair& pair : survey.pairs) {
    paired.insert({&survey.bazel.options[pair.bazel], &survey.cmake.options[pair.cmake]});
    subjects.insert(subject_of(survey.cmake.options[pair.cmake].name));
  }
  const auto is_alone = [&](const options::Option& option) {
    return !paired.contains(&option) && !option.is_generated && !IsAboutBuilding(option);
  };
  for (const options::Option& option : survey.cmake.options) {
    if (!is_alone(option) || cmake::IsReadByCmakeItself(option.name) ||
        !builds.mentions.IsRead(option) || builds.context.loaded.files().empty())
      continue;
    builds.Report(option.at, absl::StrCat("only CMake has the option ", option.name),
                  "add it to Bazel, or accept the difference with --update-baseline");
  }
  const std::set<std::string> declared_alone = DefinesOfBazelAlone(builds.context);
  for (const options::Option& option : survey.bazel.options) {
    const std::string name = option.name.substr(option.name.rfind(':') + 1);
    // CMake may read a variable of that name without declaring it, or in a file that did not run.
    if (!is_alone(option) || IsVendored(option.at.file->name()) ||
        declared_alone.contains(option.name) || subjects.contains(subject_of(option.name)) ||
        (std::ranges::any_of(name, absl::ascii_isupper) && builds.mentions.InCmake(name)))
      continue;
    builds.Report(option.at, absl::StrCat("only Bazel has the option ", option.name),
                  "add it to CMake, or accept the difference with --update-baseline");
  }
}

void CheckOneSidedOption(Context& context) { CompareBuilds(context, FindOneSidedOptions); }

}  // namespace

extern const LintRule kOneSidedOption{
    "one-sided-option", "Only one of the two builds has an option",
    "Add the option to the other build, or accept the difference in the baseline.",
    CheckOneSidedOption, false};

}  // namespace tfconfig::lint
