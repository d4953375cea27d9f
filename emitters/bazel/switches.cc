#include "emitters/bazel/switches.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "engine/syntax/bazel/options_in_effect.h"
#include "engine/syntax/yaml/yaml.h"

namespace tfconfig {
namespace {

// Sets the flag to auto, or the define to a value that neither side matches.
std::string Unset(const Catalogue& catalogue, const FeatureNames& names, bool on) {
  if (!names.flag.empty()) return absl::StrCat("--", catalogue.LabelOf(names.flag), "=auto");
  const bool is_taken = names.on.value == "auto" || names.off.value == "auto";
  return absl::StrCat("--define=", names.Side(on).define, "=auto",
                      is_taken ? absl::StrCat("_", names.on.value, names.off.value) : "");
}

std::string OppositeOf(const BazelSide& side) {
  return absl::StrCat("--define=", side.define,
                      ParseBoolean(side.value) == false ? "=true" : "=false");
}

void AddIfUnset(std::string argument, std::vector<std::string>& arguments) {
  if (!Contains(arguments, SubjectOfOption(argument), SubjectOfOption))
    arguments.push_back(std::move(argument));
}

bool Overrides(const BazelSide& later, const BazelSide& earlier) {
  return !earlier.options.empty() && std::ranges::all_of(earlier.options, [&](string_view option) {
    const std::string subject = SubjectOfOption(option);
    return std::ranges::any_of(later.options, [&](string_view other) {
      return other == option || (!subject.empty() && SubjectOfOption(other) == subject);
    });
  });
}

std::string AutoMark(const Catalogue& catalogue, const std::string& owner, string_view value) {
  return absl::StrCat("--define=", catalogue.AutoDefineOf(owner), "=", value);
}

constexpr string_view kNoValue = "<none>";

std::string SetTo(const Catalogue& catalogue, const Selection& selection, string_view spelled) {
  return absl::StrCat(SwitchName(catalogue, selection), "=", spelled);
}

}  // namespace

std::string SwitchArgument(const Catalogue& catalogue, const FeatureNames& names, bool on) {
  if (!names.flag.empty())
    return absl::StrCat("--", catalogue.LabelOf(names.flag), "=", names.Side(on).flag_value);
  return absl::StrCat("--define=", names.Side(on).define, "=", names.Side(on).value);
}

std::string SwitchArgument(const Catalogue& catalogue, const Feature& feature, bool on) {
  return SwitchArgument(catalogue, feature.names, on);
}

std::vector<std::string> ConfigArguments(const Catalogue& catalogue, const Feature& feature,
                                         bool on) {
  const FeatureNames& names = feature.names;
  std::vector<std::string> arguments = {SwitchArgument(catalogue, feature, on)};
  // The opposite of the off define would mean on, and so contradict a later with_x=false.
  if (!on && names.flag.empty() && names.on.define != names.off.define)
    arguments.push_back(OppositeOf(names.on));
  if (IsAbsoluteLabel(names.flag)) arguments.push_back(AutoMark(catalogue, feature.name, kNoValue));
  for (std::string& reset : ResetArguments(catalogue, feature))
    AddIfUnset(std::move(reset), arguments);
  Append(arguments, OptionArguments(catalogue, feature, on));
  return arguments;
}

std::vector<std::string> IgnoredArguments(const Catalogue& catalogue, const Feature& feature) {
  std::vector<std::string> arguments = ConfigArguments(catalogue, feature, true);
  arguments.resize(arguments.size() - OptionArguments(catalogue, feature, true).size());
  Append(arguments, OptionArguments(catalogue, feature, false));
  return arguments;
}

std::optional<std::string> SignInTree(const Feature& feature, bool on) {
  const FeatureNames& names = feature.names;
  if (!names.Side(on).in_tree.empty()) return names.Side(on).in_tree;
  return NegatedOption(names.Side(!on).in_tree);
}

std::vector<std::string> TreeArguments(const Catalogue& catalogue, const Feature& feature,
                                       bool on) {
  const FeatureNames& names = feature.names;
  if (!names.on.in_tree.empty() || !names.off.in_tree.empty()) {
    std::vector<std::string> arguments = names.Side(on).options;
    if (const std::optional<std::string> sign = SignInTree(feature, on)) AddOnce(arguments, *sign);
    return arguments;
  }
  std::vector<std::string> arguments = {SwitchArgument(catalogue, feature, on)};
  // A define cannot be unset, but it can be given a value that nothing matches.
  if (names.flag.empty() && names.on.define != names.off.define)
    arguments.push_back(OppositeOf(names.Side(!on)));
  for (const FormerName& former : feature.former_names)
    AddIfUnset(Unset(catalogue, former.names, !on), arguments);
  Append(arguments, names.Side(on).options);
  return arguments;
}

std::string OptionsMark(const Catalogue& catalogue, const BazelSide& side, bool is_set) {
  return absl::StrCat("--define=", catalogue.define_prefix, "tfconfig_options_", side.config,
                      is_set ? "=true" : "=false");
}

std::vector<std::string> OptionArguments(const Catalogue& catalogue, const Feature& feature,
                                         bool on) {
  const BazelSide& side = feature.names.Side(on);
  const BazelSide& opposite = feature.names.Side(!on);
  std::vector<std::string> arguments = side.options;
  if (!side.options.empty()) arguments.push_back(OptionsMark(catalogue, side, true));
  if (Overrides(side, opposite)) arguments.push_back(OptionsMark(catalogue, opposite, false));
  return arguments;
}

bool HasReversibleOptions(const Feature& feature) {
  const FeatureNames& names = feature.names;
  return Overrides(names.on, names.off) && Overrides(names.off, names.on);
}

bool HasAutoConfig(const Feature& feature) {
  return !feature.names.off.options.empty() ||
         (!feature.names.on.options.empty() && !feature.default_on.condition.is_false());
}

std::string AutoConfig(const Feature& feature) { return feature.names.on.config + ":auto"; }

std::vector<std::string> ResetArguments(const Catalogue& catalogue, const Feature& feature) {
  std::vector<std::string> arguments;
  const auto add = [&](const FeatureNames& names, bool on) {
    if (!IsAbsoluteLabel(names.flag)) return AddIfUnset(Unset(catalogue, names, on), arguments);
    const bool is_usual = !feature.default_on.condition.is_false();
    AddIfUnset(SwitchArgument(catalogue, names, is_usual), arguments);
    AddIfUnset(AutoMark(catalogue, feature.name, names.Side(is_usual).flag_value), arguments);
  };
  for (const bool on : {true, false}) {
    add(feature.names, on);
    for (const FormerName& former : feature.former_names) add(former.names, on);
  }
  return arguments;
}

std::string SwitchName(const Catalogue& catalogue, const Selection& selection) {
  return selection.flag.empty() ? "--define=" + selection.define
                                : "--" + catalogue.LabelOf(selection.flag);
}

std::string ValueArgument(const Catalogue& catalogue, const Selection& selection,
                          const std::string& text) {
  return SetTo(catalogue, selection, selection.Spelled(BuildSystem::kBazel, text));
}

std::string SwitchPattern(const Catalogue& catalogue, const Selection& selection) {
  return SetTo(catalogue, selection, selection.Pattern(BuildSystem::kBazel));
}

std::vector<std::string> ValueArguments(const Catalogue& catalogue, const Selection& selection,
                                        const std::string& text) {
  std::vector<std::string> arguments = {ValueArgument(catalogue, selection, text)};
  if (IsAbsoluteLabel(selection.flag) && selection.type != SettingType::kLabel)
    arguments.push_back(AutoMark(catalogue, selection.name, kNoValue));
  return arguments;
}

bool HasDefaultInRc(const Selection& selection) {
  return selection.is_written.bazel && selection.flag.empty() && selection.defaults.size() == 1 &&
         selection.applies.condition.is_true() && !selection.defaults[0].text.empty();
}

std::vector<std::string> ResetArguments(const Catalogue& catalogue, const Selection& selection) {
  const std::string& usual = selection.defaults.back().text;
  const bool is_label = selection.type == SettingType::kLabel;
  if (HasDefaultInRc(selection)) return {ValueArgument(catalogue, selection, usual)};
  if (!IsAbsoluteLabel(selection.flag)) {
    return {SetTo(catalogue, selection,
                  is_label ? catalogue.LabelOf(selection.value_target + "~default")
                           : std::string(kAutoValue))};
  }
  if (usual.empty() && selection.type != SettingType::kText) return {};
  if (is_label) return {ValueArgument(catalogue, selection, usual)};
  return {ValueArgument(catalogue, selection, usual),
          AutoMark(catalogue, selection.name, selection.Spelled(BuildSystem::kBazel, usual))};
}

std::string WithoutArgument(const Catalogue& catalogue, AtomId probe) {
  return absl::StrCat("--define=", catalogue.WithoutDefineOf(probe), "=true");
}

std::vector<std::string> ArgumentsFor(const Catalogue& catalogue,
                                      const Configuration& configuration) {
  const bool has_configs = catalogue.FindOutput(OutputKind::kBazelrc) != nullptr;
  std::vector<std::string> arguments;
  for (const FeatureId id : catalogue.FeatureOrder()) {
    const Feature& feature = catalogue.features[id];
    if (!feature.builds.bazel) continue;
    const bool on = configuration.enabled[id];
    const bool is_auto = configuration.switches[id] == Switch::kAuto;
    if (!is_auto && configuration.switches[id] != SwitchTo(on)) {
      Append(arguments, IgnoredArguments(catalogue, feature));
      continue;
    }
    if (is_auto && feature.names.Side(on).options.empty()) continue;
    if (has_configs) {
      arguments.push_back("--config=" + feature.names.Side(on).config);
      if (is_auto) arguments.push_back("--config=" + AutoConfig(feature));
    } else {
      Append(arguments, is_auto ? OptionArguments(catalogue, feature, on)
                                : ConfigArguments(catalogue, feature, on));
    }
  }
  for (const Selection* selection : catalogue.CommittedSettings()) {
    const Selection::Value* value = SwitchedValue(*selection, configuration);
    if (value != nullptr && selection->builds.bazel)
      Append(arguments, ValueArguments(catalogue, *selection, GivenText(*value, configuration)));
  }
  return arguments;
}

bool IsForRepositories(string_view argument) { return absl::StartsWith(argument, "--repo_env="); }

Feature AsFeature(const Retired& retired) {
  return {
      {.name = retired.name, .help = "Retired: " + retired.message, .location = retired.location},
      retired.names};
}

}  // namespace tfconfig
