// Makes a setting of each cache string, and of each define or flag that is no switch.
#include "absl/strings/str_cat.h"
#include "engine/catalogue/setting_syntax.h"
#include "engine/import/features.h"
#include "engine/import/naming.h"
#include "engine/options/names.h"

namespace tfconfig::importer {
namespace {

using options::Value;

// What needs no quoting in a template, a condition or a command line.
bool IsSimple(string_view text) { return IsPlainName(text, "-.+"); }

void AddChoices(const Value& value, DraftSetting& setting) {
  for (const std::string& choice : value.choices) {
    if (std::ranges::count(setting.choices, choice) == 0) setting.choices.push_back(choice);
  }
}

// Either may be null.
DraftSetting SettingOf(const Value* cmake, const Value* bazel) {
  DraftSetting setting;
  for (const Value* value : {cmake, bazel}) {
    if (value == nullptr) continue;
    setting.sources.push_back(PlaceOf(value->at));
    if (setting.help.empty()) setting.help = value->help;
    AddChoices(*value, setting);
  }
  const auto doubt = [&](const std::string& text) {
    setting.doubts.push_back({setting.sources[0], text});
  };
  if (cmake != nullptr) setting.cmake_option = cmake->name;
  if (bazel != nullptr)
    setting.bazel_option =
        (bazel->name.find("//") == std::string::npos ? "--define=" : "--") + bazel->name;
  if (cmake != nullptr && bazel != nullptr)
    doubt(absl::StrCat(cmake->name, " and ", bazel->name, " were paired by name alone"));
  if (!std::ranges::all_of(setting.choices, IsSimple)) {
    doubt("its choices are not plain words, and were left out");
    setting.choices.clear();
  }
  // Without a default, nothing is passed and each build keeps its own.
  const std::string& initial = (cmake != nullptr ? cmake : bazel)->default_text;
  const bool is_shared = cmake == nullptr || bazel == nullptr || bazel->default_text == initial;
  if (is_shared && IsSimple(initial) &&
      (setting.choices.empty() || std::ranges::count(setting.choices, initial) > 0)) {
    setting.default_text = initial;
  } else if (!initial.empty()) {
    doubt(absl::StrCat("its default in ", cmake != nullptr ? "CMake" : "Bazel", " is ", initial,
                       "; unless it is set, each build keeps its own"));
  }
  return setting;
}

}  // namespace

void AddSettings(const options::Survey& survey, Draft& draft) {
  FeatureNamer namer(survey.table, draft);
  const auto subject_of = [&](const Value& value) {
    return options::SubjectOf(value.name, survey.prefixes);
  };
  const auto add = [&](const Value& named, DraftSetting setting) {
    const std::string subject = subject_of(named);
    const bool is_fit = IsIdentifier(subject) && subject != kHostWord && subject != kOwnValueWord;
    setting.name = namer.Take({is_fit ? subject : "", "value_" + options::SubjectOf(named.name)});
    draft.settings.push_back(std::move(setting));
  };
  std::vector<Value> only_in_bazel = survey.bazel.values;
  for (const Value& value : survey.cmake.values) {
    if (!IsIdentifier(value.name)) {
      draft.left_out.push_back(
          {PlaceOf(value.at), absl::StrCat(value.name, " has a name that no setting can write")});
      continue;
    }
    auto same = std::ranges::find(only_in_bazel, options::SubjectOf(value.name),
                                  [](const Value& v) { return options::SubjectOf(v.name); });
    if (same == only_in_bazel.end())
      same = std::ranges::find(only_in_bazel, subject_of(value), subject_of);
    add(value, SettingOf(&value, same == only_in_bazel.end() ? nullptr : &*same));
    if (same != only_in_bazel.end()) only_in_bazel.erase(same);
  }
  for (const Value& value : only_in_bazel) {
    if (value.name.find_first_of(" $'\"\\#") == std::string::npos &&
        value.name == Printable(value.name)) {
      add(value, SettingOf(nullptr, &value));
    } else {
      draft.left_out.push_back(
          {PlaceOf(value.at), absl::StrCat(value.name, " has a name that no setting can write")});
    }
  }
}

}  // namespace tfconfig::importer
