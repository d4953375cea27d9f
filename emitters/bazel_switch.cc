#include "emitters/bazel_switch.h"

#include "absl/strings/str_cat.h"

namespace tfconfig {

std::string SwitchArgument(const Catalogue& catalogue, const Feature& feature, bool on) {
  if (catalogue.style == SwitchStyle::kFlag) {
    return absl::StrCat("--", catalogue.LabelOf(feature.names.flag), on ? "=on" : "=off");
  }
  const BazelSwitch& side = feature.names.Side(on);
  return absl::StrCat("--define=", side.define, "=", side.value);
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
  arguments.insert(arguments.end(), side.options.begin(), side.options.end());
  return arguments;
}

bool HasAutoConfig(const Feature& feature) {
  return !feature.names.on.options.empty() && feature.default_on.condition != Constant(false);
}

std::string AutoConfig(const Feature& feature) { return feature.names.on.config + ":auto"; }

std::string AutoArgument(const Catalogue& catalogue, const Feature& feature) {
  const FeatureNames& names = feature.names;
  if (catalogue.style == SwitchStyle::kFlag) {
    return absl::StrCat("--", catalogue.LabelOf(names.flag), "=auto");
  }
  const bool is_taken = names.on.value == "auto" || names.off.value == "auto";
  return absl::StrCat("--define=", names.on.define, "=auto",
                      is_taken ? absl::StrCat("_", names.on.value, names.off.value) : "");
}

}  // namespace tfconfig
