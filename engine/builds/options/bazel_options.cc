// Finds the defines and flags that are switches, from the values that settings test them for.
#include "absl/strings/str_cat.h"
#include "engine/base/generated_text.h"
#include "engine/builds/options/bazel_option.h"
#include "engine/builds/options/names.h"

namespace tfconfig::options {
namespace {

using bazel::Target;

struct Tested {
  VariableId variable = 0;
  Location at;
  std::map<int, std::string> values;  // For each, the name of a setting that tests nothing else.
  bool is_generated = true;
  const Target* flag = nullptr;
};

class OptionFinder {
 public:
  OptionFinder(const BazelInput& input, std::vector<TextOption>& values)
      : input_(input), logic_(input.flags.logic()), values_(values) {}

  std::vector<BazelOption> Find(const Catalogue* catalogue) {
    ForEachTarget(input_.loaded,
                  [&](const std::string& label, const Target& target) { Note(label, target); });
    if (catalogue != nullptr) AddCatalogue(*catalogue);
    for (const Tested& tested : tested_) {
      if (!tested.is_generated) Add(tested);
    }
    ForEachTarget(input_.loaded, [&](const std::string& label, const Target& target) {
      if (IsGenerated(target)) return;
      if (target.kind == Target::Kind::kAnyGroup) JoinFormerDefine(target);
      if (target.rule == "label_flag" && !taken_labels_.contains(label)) {
        values_.push_back({.name = label,
                           .at = target.caller.location(),
                           .help = CommentAbove(target.caller.location(), label),
                           .type = SettingType::kLabel,
                           .defaults = cmake::Plain(target.default_value)});
      }
    });
    return std::move(switches_);
  }

 private:
  bool IsGenerated(const Target& target) {
    return generated_.Holds(*target.caller.file, target.caller.begin);
  }

  Tested& Entry(VariableId variable, const Target& target) {
    const auto [index, is_new] = indexes_.try_emplace(variable, tested_.size());
    if (is_new) tested_.push_back({variable, target.caller.location()});
    Tested& tested = tested_[index->second];
    if (tested.is_generated && !IsGenerated(target))
      tested = {variable, target.caller.location(), {}, false};
    return tested;
  }

  void Note(const std::string& label, const Target& target) {
    if (target.kind == Target::Kind::kBuildSetting && target.is_flag) {
      if (const auto setting = input_.flags.BuildSetting(label, target.default_value)) {
        Tested& tested = Entry(setting->variable, target);
        tested.at = target.caller.location();
        tested.flag = &target;
      }
    }
    if (target.kind != Target::Kind::kConfigSetting) return;
    const bool is_alone =
        target.values.size() + target.flag_values.size() + target.labels.size() == 1;
    const auto note = [&](const std::optional<Binding>& setting) {
      if (!setting || !logic_.variable(setting->variable).is_free()) return;
      Tested& tested = Entry(setting->variable, target);
      if (IsGenerated(target)) return;
      std::string& name = tested.values[setting->value];
      if (is_alone && name.empty()) name = std::string(bazel::SplitLabel(label).name);
    };
    for (const auto& [option, value] : target.values) {
      if (option == "define") note(input_.flags.Native(option, value));
    }
    for (const auto& [flag, value] : target.flag_values)
      note(input_.flags.BuildSetting(flag, value));
  }

  // A flag of the project's that is a switch of the catalogue counts as generated.
  void AddCatalogue(const Catalogue& catalogue) {
    const auto take = [&](const std::optional<Binding>& value) {
      if (value && indexes_.contains(value->variable))
        tested_[indexes_[value->variable]].is_generated = true;
    };
    for (const Feature& feature : catalogue.features) {
      if (!feature.builds.bazel) continue;
      const auto take_defines = [&](const FeatureNames& names) {
        for (const BazelSide* side : {&names.on, &names.off})
          take(input_.flags.Native("define", absl::StrCat(side->define, "=", side->value)));
      };
      if (input_.joins_readers && HasGeneratedSwitch(catalogue, feature.names) &&
          feature.names.flag.empty()) {
        take_defines(feature.names);
        for (const FormerName& former : feature.former_names) take_defines(former.names);
      }
      if (IsAbsoluteLabel(feature.names.flag))
        take(input_.flags.BuildSetting(input_.flags.LabelOf(feature.names.flag),
                                       feature.names.on.flag_value));
      AddGenerated(catalogue, feature.names);
    }
    for (const Selection* selection : catalogue.CommittedSettings()) {
      if (!selection->builds.bazel) continue;
      if (selection->type == SettingType::kLabel) {
        taken_labels_.insert(input_.flags.LabelOf(catalogue.LabelOf(selection->flag)));
        continue;
      }
      const std::string value = selection->Spelled(BuildSystem::kBazel, selection->values[0].text);
      take(selection->flag.empty()
               ? input_.flags.Native("define", absl::StrCat(selection->define, "=", value))
               : input_.flags.BuildSetting(input_.flags.LabelOf(catalogue.LabelOf(selection->flag)),
                                           value));
    }
  }

  bool HasGeneratedSwitch(const Catalogue& catalogue, const FeatureNames& names) {
    const Target* key =
        input_.loaded.Find(input_.flags.LabelOf(catalogue.LabelOf(names.condition))).target;
    return key != nullptr && IsGenerated(*key);
  }

  void AddGenerated(const Catalogue& catalogue, const FeatureNames& names) {
    const auto setting_of = [&](bool on) {
      if (!names.flag.empty())
        return input_.flags.BuildSetting(input_.flags.LabelOf(catalogue.LabelOf(names.flag)),
                                         names.Side(on).flag_value);
      return input_.flags.Native("define",
                                 absl::StrCat(names.Side(on).define, "=", names.Side(on).value));
    };
    const std::optional<Binding> on = setting_of(true);
    const std::optional<Binding> off = setting_of(false);
    if (!on || !off || !indexes_.contains(on->variable) || !indexes_.contains(off->variable))
      return;
    const Tested& tested = tested_[indexes_[on->variable]];
    if (!tested.is_generated || !tested_[indexes_[off->variable]].is_generated) return;
    Option option{logic_.variable(on->variable).name, tested.at};
    option.is_generated = true;
    option.names = names;
    switches_.push_back({option, {*on, true}, {*off, true}});
  }

  // The values that mean something: those tested, and for a flag all that it allows.
  std::vector<std::string> ValuesOf(const Tested& tested) const {
    const bazel::Variable& variable = logic_.variable(tested.variable);
    const bool is_flag = variable.kind == bazel::Variable::Kind::kFlag;
    std::vector<std::string> values;
    for (int i = 0; i < std::ssize(variable.values); ++i) {
      const std::string& value = variable.values[i];
      const bool is_neutral = value.empty() || value == "auto" || value == "default";
      if ((is_flag || tested.values.contains(i)) && !is_neutral) values.push_back(value);
    }
    return values;
  }

  // The word for true or false that the workspace uses for a variable, or would use.
  std::string WordFor(const Tested& tested, const std::vector<std::string>& values,
                      bool truth) const {
    const std::vector<std::string>& mentioned = logic_.variable(tested.variable).values;
    for (const auto* candidates : {&values, &mentioned}) {
      const auto found = std::ranges::find(*candidates, std::optional(truth), TruthOfWord);
      if (found != candidates->end()) return *found;
    }
    return OppositeOfWord(values[0]).value_or(truth ? "true" : "false");
  }

  BazelOption::Side SideOf(const Tested& tested, const std::string& value, BazelSide& names) {
    const Binding setting{tested.variable, logic_.ValueNumber(tested.variable, value)};
    const bazel::Variable& variable = logic_.variable(tested.variable);
    const bool is_tested = tested.values.contains(setting.value);
    if (variable.kind == bazel::Variable::Kind::kDefine) {
      names.define = variable.name;
      names.value = value;
    } else {
      names.flag_value = value;
    }
    if (is_tested) names.config_setting = tested.values.at(setting.value);
    return {setting, is_tested};
  }

  void Add(const Tested& tested) {
    const bazel::Variable variable = logic_.variable(tested.variable);
    const bool is_flag = variable.kind == bazel::Variable::Kind::kFlag;
    const std::vector<std::string> values = ValuesOf(tested);
    const string_view type = tested.flag != nullptr ? tested.flag->setting_type : string_view();
    const bool is_closed = type == "bool" || variable.allowed_count != SIZE_MAX;
    const bool is_boolean = !values.empty() && (is_closed || !tested.values.empty()) &&
                            std::ranges::all_of(values, [](string_view value) {
                              return TruthOfWord(value).has_value();
                            });
    const bool has_two_numbers = type == "int" && values.size() == 2 && !tested.values.empty();
    const bool has_one_word = tested.values.size() == 1 && !values.empty() &&
                              (is_flag ? is_closed && values.size() <= 2 : values.size() == 1) &&
                              values[0].find_first_of("/:, ") == std::string::npos;
    // A flag whose settings also test for a word such as auto has three states.
    const bool tests_neutral =
        is_flag && is_closed && std::ranges::any_of(tested.values, [&](const auto& one) {
          return !Contains(values, variable.values[one.first]);
        });
    if (tests_neutral || (!is_boolean && !has_one_word && !has_two_numbers))
      return AddValue(tested, is_closed);
    BazelOption found{{variable.name, tested.at}};
    if (is_flag) found.option.names.flag = variable.name;
    std::string on =
        is_boolean ? WordFor(tested, values, true) : variable.values[tested.values.rbegin()->first];
    std::string off = is_boolean ? WordFor(tested, values, false) : OtherValue(variable, on);
    if (!is_boolean) found.option.value_word = on;
    found.option.is_name_negated = is_boolean && IsNegated(variable.name);
    if (found.option.is_name_negated) std::swap(on, off);
    found.on = SideOf(tested, on, found.names(true));
    found.off = SideOf(tested, off, found.names(false));
    found.option.help = CommentAbove(tested.at, variable.name);
    if (!JoinOpposite(found)) switches_.push_back(std::move(found));
  }

  void AddValue(const Tested& tested, bool is_closed) {
    const bazel::Variable& variable = logic_.variable(tested.variable);
    TextOption value{.name = variable.name,
                     .at = tested.at,
                     .help = CommentAbove(tested.at, variable.name),
                     .is_closed = is_closed};
    if (tested.flag != nullptr) value.defaults = cmake::Plain(variable.values[0]);
    if (tested.flag != nullptr && is_closed) {
      value.choices = tested.flag->allowed_values;
    } else if (tested.flag != nullptr && tested.flag->setting_type == "int") {
      value.type = SettingType::kNumber;
    } else if (tested.values.size() > 1) {  // One that is tested for one text may have others.
      if (tested.flag != nullptr) value.choices = {variable.values[0]};
      for (const auto& [number, setting] : tested.values)
        AddOnce(value.choices, variable.values[number]);
    }
    if (!value.choices.empty()) value.type = SettingType::kChoice;
    values_.push_back(std::move(value));
  }

  // A group of two settings whose defines have one subject keeps an old name working.
  void JoinFormerDefine(const Target& group) {
    if (group.labels.size() != 2) return;
    std::vector<std::vector<BazelOption>::iterator> members;
    for (const std::string& label : group.labels) {
      const Formula test = input_.conditions.Resolve(label).matches;
      members.push_back(std::ranges::find_if(switches_, [&](const BazelOption& one) {
        return test == logic_.Is(one.on.setting) && !one.off.is_tested &&
               one.option.names.flag.empty() && one.option.former_define.empty();
      }));
      if (members.back() == switches_.end()) return;
    }
    if (members[0] == members[1] ||
        ShortSubjectOf(members[0]->option.name) != ShortSubjectOf(members[1]->option.name))
      return;
    if (IsCalledOld(group.labels[1])) std::swap(members[0], members[1]);
    const BazelSide& old = members[0]->names(true);
    members[1]->option.former_define = absl::StrCat(old.define, "=", old.value);
    switches_.erase(members[0]);
  }

  static std::string OtherValue(const bazel::Variable& variable, const std::string& value) {
    const bool is_flag = variable.kind == bazel::Variable::Kind::kFlag;
    for (size_t i = is_flag ? 0 : 1; i < variable.values.size(); ++i) {
      if (variable.values[i] != value) return variable.values[i];
    }
    return "false";
  }

  // with_x=true and no_x=true are the two sides of one switch.
  bool JoinOpposite(BazelOption& found) {
    const bool on = found.on.is_tested;
    const bool is_half = found.off.is_tested != on && found.option.is_name_negated != on &&
                         !found.option.names.on.define.empty();
    if (!is_half) return false;
    const std::string subject = SubjectOf(found.option.name);
    const auto half = halves_.lower_bound({subject, !on});
    if (half == halves_.end() || half->first != std::pair(subject, !on)) {
      halves_.emplace(std::pair(subject, on), switches_.size());
      return false;
    }
    BazelOption* other = &switches_[half->second];
    halves_.erase(half);
    (on ? other->on : other->off) = found.side(on);
    other->names(on) = found.names(on);
    if (on) other->option.name = found.option.name;
    other->option.is_name_negated = false;
    return true;
  }

  const BazelInput& input_;
  bazel::FlagLogic& logic_;
  std::vector<TextOption>& values_;
  GeneratedText generated_;
  std::vector<Tested> tested_;
  std::map<VariableId, size_t> indexes_;
  std::set<std::string> taken_labels_;  // The label flags of the catalogue.
  std::vector<BazelOption> switches_;
  // The switches with one tested side, by their subject and that side.
  std::multimap<std::pair<std::string, bool>, size_t> halves_;
};

}  // namespace

std::vector<BazelOption> FindOptions(const BazelInput& input, const Catalogue* catalogue,
                                     std::vector<TextOption>& values) {
  return OptionFinder(input, values).Find(catalogue);
}

}  // namespace tfconfig::options
