// Makes a setting of each cache string, and of each define or flag that is no switch.
#include "absl/strings/str_cat.h"
#include "engine/base/words.h"
#include "engine/builds/options/names.h"
#include "engine/catalogue/load/setting_syntax.h"
#include "engine/import/features.h"
#include "engine/import/naming.h"

namespace tfconfig::importer {
namespace {

using options::TextOption;

// What needs no quoting in a template, a condition or a command line.
bool IsSimple(string_view text) { return IsPlainName(text, "-.+"); }

void AddChoices(const TextOption& value, DraftSetting& setting) {
  std::set<std::string> seen(setting.choices.begin(), setting.choices.end());
  for (const std::string& choice : value.choices) {
    if (seen.insert(choice).second) setting.choices.push_back(choice);
  }
}

using BySubject = std::multimap<std::string, const TextOption*>;

// The first of that subject that is still free, or null.
const TextOption* Take(BySubject& values, const std::string& subject,
                       std::set<const TextOption*>& free) {
  for (auto entry = values.lower_bound(subject);
       entry != values.end() && entry->first == subject;) {
    const TextOption* value = entry->second;
    entry = values.erase(entry);
    if (free.erase(value) > 0) return value;
  }
  return nullptr;
}

// Either may be null.
DraftSetting SettingOf(const TextOption* cmake, const TextOption* bazel) {
  DraftSetting setting;
  for (const TextOption* value : {cmake, bazel}) {
    if (value == nullptr) continue;
    setting.sources.push_back(value->at);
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
      (setting.choices.empty() || Contains(setting.choices, initial))) {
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
  const auto subject_of = [&](const TextOption& value) {
    return options::SubjectOf(value.name, survey.prefixes);
  };
  const auto add = [&](const TextOption& named, DraftSetting setting) {
    const std::string subject = subject_of(named);
    const bool is_fit = IsIdentifier(subject) && subject != kHostWord && subject != kOwnValueWord;
    setting.name = namer.Take({is_fit ? subject : "", "value_" + options::SubjectOf(named.name)});
    draft.settings.push_back(std::move(setting));
  };
  std::set<const TextOption*> only_in_bazel;
  BySubject by_subject;
  BySubject by_short_subject;
  for (const TextOption& value : survey.bazel.values) {
    only_in_bazel.insert(&value);
    by_subject.emplace(options::SubjectOf(value.name), &value);
    by_short_subject.emplace(subject_of(value), &value);
  }
  for (const TextOption& value : survey.cmake.values) {
    if (!IsIdentifier(value.name)) {
      draft.left_out.push_back(
          {value.at, absl::StrCat(value.name, " has a name that no setting can write")});
      continue;
    }
    const TextOption* same = Take(by_subject, options::SubjectOf(value.name), only_in_bazel);
    if (same == nullptr) same = Take(by_short_subject, subject_of(value), only_in_bazel);
    add(value, SettingOf(&value, same));
  }
  for (const TextOption& value : survey.bazel.values) {
    if (!only_in_bazel.contains(&value)) continue;
    if (value.name.find_first_of(" $'\"\\#") == std::string::npos &&
        value.name == Printable(value.name)) {
      add(value, SettingOf(nullptr, &value));
    } else {
      draft.left_out.push_back(
          {value.at, absl::StrCat(value.name, " has a name that no setting can write")});
    }
  }
}

}  // namespace tfconfig::importer
