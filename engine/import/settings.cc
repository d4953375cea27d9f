// Makes a setting of each cache string, and of each define or flag that is no switch.
#include "absl/container/node_hash_map.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "engine/base/words.h"
#include "engine/builds/options/names.h"
#include "engine/catalogue/load/setting_syntax.h"
#include "engine/import/features.h"

namespace tfconfig::importer {
namespace {

using options::TextOption;
using Choice = DraftSetting::Choice;

// A define that is not set matches none of the words that it is tested for.
constexpr char kUnset[] = "unset";

std::string NameOfChoice(const std::string& spelling) {
  return IsWord(spelling, "-.+") ? spelling : absl::StrJoin(WordsOf(spelling), "_");
}

bool HasPlainChoices(const TextOption& value) {
  std::set<std::string> names;
  return value.type == SettingType::kChoice &&
         std::ranges::all_of(value.choices, [&](const std::string& word) {
           return IsWord(word, "-.+/:=,@ ") && !NameOfChoice(word).empty() &&
                  names.insert(NameOfChoice(word)).second;
         });
}

SettingType TypeOf(const TextOption& value) {
  return value.type != SettingType::kChoice || HasPlainChoices(value) ? value.type
                                                                      : SettingType::kText;
}

// As with vfp and x_float_vfp.
bool IsSameChoice(const std::string& first, const std::string& second) {
  std::vector<std::string> longer = WordsOf(first);
  std::vector<std::string> shorter = WordsOf(second);
  if (longer.size() < shorter.size()) longer.swap(shorter);
  return std::equal(shorter.rbegin(), shorter.rend(), longer.rbegin());
}

// Empty unless each choice of one build is exactly one of the other's.
std::optional<std::vector<Choice>> Aligned(const TextOption& cmake, const TextOption& bazel) {
  std::vector<Choice> choices;
  std::set<std::string> taken;
  for (const std::string& word : cmake.choices) {
    std::vector<std::string> same = bazel.choices;
    std::erase_if(same, [&](const std::string& other) {
      return Contains(bazel.choices, word) ? other != word : !IsSameChoice(word, other);
    });
    if (same.size() != 1 || !taken.insert(same[0]).second) return std::nullopt;
    choices.push_back({NameOfChoice(same[0]), {same[0], word}});
  }
  return taken.size() == bazel.choices.size() ? std::optional(choices) : std::nullopt;
}

class SettingMaker {
 public:
  explicit SettingMaker(Drafting& work) : work_(work), writer_(work.writer) {}

  void Run() {
    std::vector<const TextOption*> in_bazel;
    for (const TextOption& value : work_.survey.bazel.values) {
      if (work_.intake.left_in_bazel.contains(value.name)) continue;
      if (IsAbsoluteLabel(value.name) || IsPlainName(value.name, "-.")) {
        in_bazel.push_back(&value);
      } else {
        LeaveOut(value);
      }
    }
    for (const TextOption& value : work_.survey.cmake.values) {
      if (value.entry->is_generated || work_.intake.DepthOf(value.name) == Depth::kNone) continue;
      if (!IsIdentifier(value.name)) {
        LeaveOut(value);
        continue;
      }
      const auto same = std::ranges::find_if(
          in_bazel, [&](const TextOption* other) { return AreOne(value, *other); });
      Add(&value, same == in_bazel.end() ? nullptr : *same);
      if (same != in_bazel.end()) in_bazel.erase(same);
    }
    for (const TextOption* value : in_bazel) Add(nullptr, value);
    // These come last, as the default of a setting may name only settings before it.
    for (const auto& [index, value] : choices_) {
      const DraftSetting& setting = work_.draft.settings[index];
      writer_.AddChoices(setting.name, *value, setting.choices);
    }
  }

 private:
  void LeaveOut(const TextOption& value) {
    work_.draft.left_out.push_back(
        {value.at, absl::StrCat(value.name, " has a name that no setting can have")});
  }

  std::string Subject(const TextOption& value) const {
    return options::SubjectOf(value.name, work_.survey.prefixes);
  }

  // With and without the project's prefix. Each pair of options is compared, so they are kept.
  const std::pair<std::string, std::string>& SubjectsOf(const TextOption& value) const {
    const auto [known, is_new] = subjects_.try_emplace(&value);
    if (is_new) known->second = {options::SubjectOf(value.name), Subject(value)};
    return known->second;
  }

  bool AreOne(const TextOption& cmake, const TextOption& bazel) const {
    const auto& [whole, own] = SubjectsOf(cmake);
    const auto& [other_whole, other_own] = SubjectsOf(bazel);
    return (whole == other_whole || own == other_own) && TypeOf(cmake) == TypeOf(bazel) &&
           (TypeOf(cmake) != SettingType::kChoice || Aligned(cmake, bazel));
  }

  // Either may be null.
  void Add(const TextOption* cmake, const TextOption* bazel) {
    const TextOption& named = cmake != nullptr ? *cmake : *bazel;
    // Its values keep their meaning, so its name must keep a negation.
    const std::string subject = (options::IsNegated(named.name) ? "disable_" : "") + Subject(named);
    const bool is_fit = IsIdentifier(subject) && subject != kHostWord && subject != kOwnValueWord;
    DraftSetting setting;
    setting.name =
        work_.namer.Take({is_fit ? subject : "", "value_" + options::SubjectOf(named.name)});
    setting.builds = {bazel != nullptr, cmake != nullptr};
    setting.type = TypeOf(named);
    for (const TextOption* value : {cmake, bazel}) {
      if (value == nullptr) continue;
      setting.sources.push_back(value->at);
      if (setting.help.empty()) setting.help = value->help;
    }
    if (cmake != nullptr) TakeEntry(*cmake->entry, work_.intake, setting);
    if (bazel != nullptr) setting.bazel_option = bazel->name;
    if (cmake != nullptr && bazel != nullptr) setting.paired_by = "name";
    if (setting.type == SettingType::kChoice) AddChoices(cmake, bazel, setting);
    work_.survey.diagram.WorkOn(named.at);
    AddDefaults(cmake, bazel, setting);
    if (cmake != nullptr && !setting.choices.empty())
      choices_.emplace_back(work_.draft.settings.size(), cmake);
    work_.draft.settings.push_back(std::move(setting));
  }

  void AddChoices(const TextOption* cmake, const TextOption* bazel, DraftSetting& setting) const {
    const TextOption& named = cmake != nullptr ? *cmake : *bazel;
    setting.choices = cmake != nullptr && bazel != nullptr
                          ? *Aligned(*cmake, *bazel)
                          : Mapped(named.choices, [](const std::string& word) {
                              return Choice{NameOfChoice(word), {word, word}};
                            });
    if (named.defaults.empty() && !Contains(setting.choices, kUnset, &Choice::name))
      setting.choices.push_back({kUnset, {kUnset, kUnset}});
    if (work_.draft.is_strict && (!named.is_closed || cmake != nullptr)) {
      setting.doubts.push_back(
          {named.at, "other values will be refused; 'strict: false' goes on taking them"});
    }
  }

  static std::string ValueFor(const DraftSetting& setting, BuildSystem build,
                              const std::string& text) {
    for (const Choice& choice : setting.choices) {
      if (choice.spellings[build] == text) return choice.name;
    }
    return text;
  }

  void AddDefaults(const TextOption* cmake, const TextOption* bazel, DraftSetting& setting) {
    const auto doubt = [&](std::string text) {
      if (!Contains(setting.doubts, text, &Remark::message))
        setting.doubts.push_back({setting.sources[0], std::move(text)});
    };
    std::map<std::string, Fact> values;
    const Fact in_bazel = cmake == nullptr || bazel == nullptr ? Fact::Constant(cmake == nullptr)
                                                               : writer_.in_bazel();
    for (const auto& [when, text, is_alone] : cmake != nullptr ? cmake->defaults : cmake::Items()) {
      if (!cmake::IsPortable(text)) {
        doubt("its default in CMake depends on the machine, and was left out");
        continue;
      }
      // Where it is not declared, nothing of the project reads it.
      const Fact where = work_.intake.is_exact ? when : when | !cmake->entry->declared;
      const ConditionWriter::Plan plan =
          writer_.Approximate({setting.name, writer_.Unified(where)});
      if (!plan.is_exact()) doubt("its default was guessed, as it depends on " + plan.unknowns[0]);
      values[ValueFor(setting, BuildSystem::kCmake, text)] |= plan.fact & !in_bazel;
    }
    if (bazel != nullptr && !bazel->defaults.empty()) {
      values[ValueFor(setting, BuildSystem::kBazel, bazel->defaults[0].text)] |= in_bazel;
    } else if (bazel != nullptr && !setting.choices.empty() && !values.empty()) {
      values.begin()->second |= in_bazel;
      doubt("in Bazel an unset define matches none of the choices");
    } else if (bazel != nullptr && !setting.choices.empty()) {
      values[kUnset] = in_bazel;
    }
    Fact open = Fact::Constant(true);
    for (const auto& [value, when] : values) {
      if ((when & open).is_false() || value.empty()) continue;
      const std::optional<std::string> text = writer_.Write({setting.name, when, open});
      if (text) setting.defaults.push_back({*text == "true" ? "" : *text, value});
      open &= !when;
    }
    if (in_bazel.variable() != Fact::kNoVariable && values.size() > 1)
      setting.differences = {"its default"};
    // A choice needs one that always holds.
    if (!setting.choices.empty() &&
        (setting.defaults.empty() || !setting.defaults.back().when.empty()))
      setting.defaults.push_back({"", setting.choices[0].name});
  }

  Drafting& work_;
  mutable absl::node_hash_map<const TextOption*, std::pair<std::string, std::string>> subjects_;
  ConditionWriter& writer_;
  std::vector<std::pair<size_t, const TextOption*>> choices_;  // Those that CMake has.
};

}  // namespace

void AddSettings(Drafting& work) { SettingMaker(work).Run(); }

}  // namespace tfconfig::importer
