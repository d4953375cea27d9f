#include "emitters/bazel/switches.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "engine/syntax/yaml/yaml.h"

namespace tfconfig {
namespace {

// Sets the flag to auto, or the define to a value that neither side matches.
std::string Unset(const Catalogue& catalogue, const FeatureNames& names, bool on) {
  if (catalogue.style == SwitchStyle::kFlag) {
    return absl::StrCat("--", catalogue.LabelOf(names.flag), "=auto");
  }
  const bool is_taken = names.on.value == "auto" || names.off.value == "auto";
  return absl::StrCat("--define=", names.Side(on).define, "=auto",
                      is_taken ? absl::StrCat("_", names.on.value, names.off.value) : "");
}

// An argument from Unset, unless an earlier one sets the same define or flag.
void AddIfUnset(std::string argument, std::vector<std::string>& arguments) {
  const string_view start = string_view(argument).substr(0, argument.rfind("=auto") + 1);
  const auto sets_it = [&](string_view earlier) { return absl::StartsWith(earlier, start); };
  if (std::ranges::none_of(arguments, sets_it)) arguments.push_back(std::move(argument));
}

std::string OppositeOf(const BazelSide& side) {
  return absl::StrCat("--define=", side.define,
                      ParseBoolean(side.value) == false ? "=true" : "=false");
}

// What an option sets, if a later option can set that again. Empty for one such as --copt.
std::string SubjectOfOption(string_view option) {
  static constexpr string_view kByVariable[] = {"--action_env", "--define", "--host_action_env",
                                                "--repo_env", "--test_env"};
  static constexpr string_view kSingle[] = {
      "--compilation_mode",   "--compiler",      "--cpu",
      "--crosstool_top",      "--custom_malloc", "--dynamic_mode",
      "--host_crosstool_top", "--platforms",     "--strip"};
  string_view name = option.substr(0, option.find('='));
  if (Contains(kByVariable, name))
    return std::string(option.substr(0, option.find('=', name.size() + 1)));
  if (name == option && absl::ConsumePrefix(&name, "--no")) return absl::StrCat("--", name);
  const bool is_single = name == option || Contains(kSingle, name) ||
                         absl::StartsWith(name, "--//") || absl::StartsWith(name, "--@");
  return is_single ? std::string(name) : "";
}

bool Overrides(const BazelSide& later, const BazelSide& earlier) {
  return !earlier.options.empty() && std::ranges::all_of(earlier.options, [&](string_view option) {
    const std::string subject = SubjectOfOption(option);
    return std::ranges::any_of(later.options, [&](string_view other) {
      return other == option || (!subject.empty() && SubjectOfOption(other) == subject);
    });
  });
}

std::string MarkOf(const BazelSide& side, bool is_set) {
  return absl::StrCat("--define=tfconfig_options_", side.config, is_set ? "=true" : "=false");
}

}  // namespace

std::string SwitchArgument(const Catalogue& catalogue, const FeatureNames& names, bool on) {
  if (catalogue.style == SwitchStyle::kFlag) {
    return absl::StrCat("--", catalogue.LabelOf(names.flag), on ? "=on" : "=off");
  }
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
  if (!on && catalogue.style == SwitchStyle::kDefine && names.on.define != names.off.define)
    arguments.push_back(OppositeOf(names.on));
  for (std::string& reset : ResetArguments(catalogue, feature))
    AddIfUnset(std::move(reset), arguments);
  Append(arguments, OptionArguments(feature, on));
  return arguments;
}

std::vector<std::string> TreeArguments(const Catalogue& catalogue, const Feature& feature,
                                       bool on) {
  const FeatureNames& names = feature.names;
  std::vector<std::string> arguments = {SwitchArgument(catalogue, feature, on)};
  // A define cannot be unset, but it can be given a value that nothing matches.
  if (catalogue.style == SwitchStyle::kDefine && names.on.define != names.off.define)
    arguments.push_back(OppositeOf(names.Side(!on)));
  for (const FormerName& former : feature.former_names)
    AddIfUnset(Unset(catalogue, former.names, !on), arguments);
  Append(arguments, names.Side(on).options);
  return arguments;
}

std::vector<std::string> OptionArguments(const Feature& feature, bool on) {
  const BazelSide& side = feature.names.Side(on);
  const BazelSide& opposite = feature.names.Side(!on);
  std::vector<std::string> arguments = side.options;
  if (!side.options.empty()) arguments.push_back(MarkOf(side, true));
  if (Overrides(side, opposite)) arguments.push_back(MarkOf(opposite, false));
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
  for (const bool on : {true, false}) {
    AddIfUnset(Unset(catalogue, feature.names, on), arguments);
    for (const FormerName& former : feature.former_names) {
      AddIfUnset(Unset(catalogue, former.names, on), arguments);
    }
  }
  return arguments;
}

std::vector<std::string> ArgumentsFor(const Catalogue& catalogue,
                                      const Configuration& configuration) {
  const bool has_configs = catalogue.FindOutput(OutputKind::kBazelrc) != nullptr;
  std::vector<std::string> arguments;
  for (const FeatureId id : catalogue.order) {
    const Feature& feature = catalogue.features[id];
    const bool on = configuration.enabled[id];
    const bool is_auto = configuration.switches[id] == Switch::kAuto;
    if (is_auto && feature.names.Side(on).options.empty()) continue;
    if (has_configs) {
      arguments.push_back("--config=" + feature.names.Side(on).config);
      if (is_auto) arguments.push_back("--config=" + AutoConfig(feature));
    } else {
      Append(arguments,
             is_auto ? OptionArguments(feature, on) : ConfigArguments(catalogue, feature, on));
    }
  }
  return arguments;
}

bool IsForRepositories(string_view argument) { return absl::StartsWith(argument, "--repo_env="); }

Feature AsFeature(const Retired& retired) {
  return {.name = retired.name,
          .help = "Retired: " + retired.message,
          .location = retired.location,
          .names = retired.names};
}

}  // namespace tfconfig
