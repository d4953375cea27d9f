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

}  // namespace tfconfig
