#include "emitters/bazel_switch.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"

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

std::vector<const FeatureNames*> OldSwitches(const Catalogue& catalogue, const Feature& feature,
                                             bool on) {
  std::vector<const FeatureNames*> old;
  for (const FormerName& former : feature.former_names) {
    const auto is_same = [&](const FeatureNames* names) {
      return SwitchArgument(catalogue, *names, on) == SwitchArgument(catalogue, former.names, on);
    };
    if (!is_same(&feature.names) && std::ranges::none_of(old, is_same)) {
      old.push_back(&former.names);
    }
  }
  return old;
}

std::vector<std::string> ConfigArguments(const Catalogue& catalogue, const Feature& feature,
                                         bool on) {
  const BazelSwitch& side = feature.names.Side(on);
  const BazelSwitch& opposite = feature.names.Side(!on);
  std::vector<std::string> arguments = {SwitchArgument(catalogue, feature, on)};
  // A define cannot be unset, but it can be given a value that nothing matches.
  if (catalogue.style == SwitchStyle::kDefine && opposite.define != side.define) {
    arguments.push_back(
        absl::StrCat("--define=", opposite.define, opposite.value == "false" ? "=true" : "=false"));
  }
  for (const FeatureNames* old : OldSwitches(catalogue, feature, !on)) {
    AddIfUnset(Unset(catalogue, *old, !on), arguments);
  }
  arguments.insert(arguments.end(), side.options.begin(), side.options.end());
  return arguments;
}

bool HasAutoConfig(const Feature& feature) {
  return !feature.names.on.options.empty() && feature.default_on.condition != Constant(false);
}

std::string AutoConfig(const Feature& feature) { return feature.names.on.config + ":auto"; }

std::string AutoArgument(const Catalogue& catalogue, const Feature& feature) {
  return Unset(catalogue, feature.names, true);
}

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
    if (is_auto && !(on && HasAutoConfig(feature))) continue;
    if (has_configs) {
      arguments.push_back("--config=" + feature.names.Side(on).config);
      if (is_auto) arguments.push_back("--config=" + AutoConfig(feature));
    } else {
      const std::vector<std::string> raw =
          is_auto ? feature.names.on.options : ConfigArguments(catalogue, feature, on);
      arguments.insert(arguments.end(), raw.begin(), raw.end());
    }
  }
  return arguments;
}

Feature AsFeature(const Retired& retired) {
  return {.name = retired.name,
          .help = "Retired: " + retired.message,
          .location = retired.location,
          .names = retired.names};
}

}  // namespace tfconfig
