// Two configs for each feature, and one for each profile. An rc has no conditions, so all limits
// are in the BUILD file.
#include "absl/strings/str_cat.h"
#include "emitters/bazel_switch.h"
#include "emitters/emitters.h"
#include "emitters/profiles.h"
#include "engine/base/quoting.h"
#include "engine/catalogue/old_names.h"

namespace tfconfig {
namespace {

// No name in a catalogue has a colon, and a feature's own such config ends in ":auto".
constexpr string_view kResetConfig = "tfconfig:defaults";

std::string Lines(string_view config, const std::vector<std::string>& arguments) {
  std::string lines;
  for (const std::string& argument : arguments) {
    absl::StrAppend(&lines, "build:", config, " ", RcArgument(argument), "\n");
  }
  return lines;
}

// Each also sets the old switch, from which the `check` target knows to give a notice.
std::string OldConfigs(const Catalogue& catalogue, const Feature& feature, bool on) {
  const auto config_of = [on](const FeatureNames& names) { return names.Side(on).config; };
  std::string text;
  for (const std::string& config : OldSpellings(feature, config_of)) {
    const FormerName& former = *std::ranges::find_if(
        feature.former_names,
        [&](const FormerName& one) { return config_of(one.names) == config; });
    text += Lines(config, {"--config=" + config_of(feature.names),
                           SwitchArgument(catalogue, former.names, on)});
  }
  return text;
}

std::string Configs(const Catalogue& catalogue, const Feature& feature) {
  std::string text = FeatureComment(feature);
  for (const bool on : {true, false}) {
    text += Lines(feature.names.Side(on).config, ConfigArguments(catalogue, feature, on));
  }
  if (HasAutoConfig(feature))
    text += Lines(AutoConfig(feature), {AutoArgument(catalogue, feature)});
  const std::string old =
      OldConfigs(catalogue, feature, true) + OldConfigs(catalogue, feature, false);
  if (!old.empty()) absl::StrAppend(&text, "# Its former names.\n", old);
  return text;
}

std::string ResetConfig(const Catalogue& catalogue) {
  std::string text = "# Where each profile starts: with every switch at auto.\n";
  for (const Feature& feature : catalogue.features) {
    text += Lines(kResetConfig, ResetArguments(catalogue, feature));
  }
  for (const Retired& retired : catalogue.retired) {
    text += Lines(kResetConfig, ResetArguments(catalogue, AsFeature(retired)));
  }
  // A config without an option is not defined.
  return catalogue.features.empty() ? text + Lines(kResetConfig, {"--logging=3"}) : text;
}

}  // namespace

std::string EmitBazelrc(const EmitContext& context) {
  const Catalogue& catalogue = context.catalogue;
  std::string text;
  const auto add = [&](const std::string& section) {
    absl::StrAppend(&text, text.empty() ? "" : "\n", section);
  };
  for (const Feature& feature : catalogue.features) add(Configs(catalogue, feature));
  for (const Retired& retired : catalogue.retired) add(Configs(catalogue, AsFeature(retired)));
  if (!catalogue.profiles.empty()) add(ResetConfig(catalogue));
  for (const NamedSwitches& profile : ProfileSwitches(catalogue)) {
    add(absl::StrCat("# ", profile.description, " (", profile.name, ")\n",
                     Lines(profile.name, {absl::StrCat("--config=", kResetConfig)}),
                     Lines(profile.name, ArgumentsFor(catalogue, profile.configuration))));
  }
  return text;
}

}  // namespace tfconfig
