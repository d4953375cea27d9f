// Two configs for each feature, and one for each profile. An rc has no conditions, so all limits
// are in the BUILD file.
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "emitters/bazel/switches.h"
#include "emitters/emitters.h"
#include "emitters/profiles.h"
#include "engine/base/quoting.h"
#include "engine/catalogue/old_names.h"

namespace tfconfig {
namespace {

// No name in a catalogue has a colon, and a feature's own such config ends in ":auto".
constexpr string_view kResetConfig = "tfconfig:defaults";

// `query` and `fetch` read only `common` lines, and old releases refuse a build option there.
std::string LinesFor(string_view suffix, const std::vector<std::string>& arguments,
                     bool configs_are_common) {
  std::string lines;
  for (const std::string& argument : arguments) {
    const bool is_common = IsForRepositories(argument) ||
                           (configs_are_common && absl::StartsWith(argument, "--config="));
    absl::StrAppend(&lines, is_common ? "common" : "build", suffix, " ", RcArgument(argument),
                    "\n");
  }
  return lines;
}

// A feature's options may name configs of the project's, which only `build` may know.
std::string ConfigLines(string_view config, const std::vector<std::string>& arguments,
                        bool names_generated_configs = false) {
  std::string lines = LinesFor(absl::StrCat(":", config), arguments, names_generated_configs);
  if (absl::StartsWith(lines, "common") || absl::StrContains(lines, "\ncommon")) return lines;
  return absl::StrCat(lines, "common:", config, " --logging=3\n");
}

// Each also sets the old switch, from which the generated targets know to give a notice.
std::string OldConfigs(const Catalogue& catalogue, const Feature& feature, bool on) {
  const auto config_of = [on](const FeatureNames& names) { return names.Side(on).config; };
  std::string text;
  for (const std::string& config : OldSpellings(feature, config_of)) {
    const FormerName& former = *std::ranges::find_if(
        feature.former_names,
        [&](const FormerName& one) { return config_of(one.names) == config; });
    text += ConfigLines(
        config,
        {"--config=" + config_of(feature.names), SwitchArgument(catalogue, former.names, on)},
        true);
  }
  return text;
}

std::string Configs(const Catalogue& catalogue, const Feature& feature) {
  std::string text = FeatureComment(feature);
  for (const bool on : {true, false}) {
    text += ConfigLines(feature.names.Side(on).config, ConfigArguments(catalogue, feature, on));
  }
  if (HasAutoConfig(feature))
    text += ConfigLines(AutoConfig(feature), ResetArguments(catalogue, feature));
  const std::string old =
      OldConfigs(catalogue, feature, true) + OldConfigs(catalogue, feature, false);
  if (!old.empty()) absl::StrAppend(&text, "# Its former names.\n", old);
  return text;
}

std::string ResetConfig(const Catalogue& catalogue) {
  std::vector<std::string> arguments;
  const auto add = [&](const auto& option) {
    if (option.builds.bazel) Append(arguments, ResetArguments(catalogue, option));
  };
  std::ranges::for_each(catalogue.features, add);
  for (const Selection* selection : catalogue.CommittedSettings()) add(*selection);
  for (const Retired& retired : catalogue.retired) add(AsFeature(retired));
  return "# Where each profile starts: with every switch at auto.\n" +
         ConfigLines(kResetConfig, arguments);
}

// Options that the other config can take back are safe to give to every build, unless the default
// depends on the platform, which an rc file cannot know.
std::string DefaultOptions(const Catalogue& catalogue) {
  if (std::ranges::none_of(catalogue.features, HasReversibleOptions)) return "";
  const auto defaults = Mapped(SupportedPlatforms(catalogue), [&](Platform platform) {
    return EvaluateDefaults(catalogue, platform).enabled;
  });
  std::string text;
  for (const FeatureId id : catalogue.FeatureOrder()) {
    const auto on = std::ranges::count_if(defaults, [&](const auto& one) { return one[id]; });
    if (HasReversibleOptions(catalogue.features[id]) && (on == 0 || on == std::ssize(defaults)))
      text += LinesFor("", OptionArguments(catalogue, catalogue.features[id], on > 0), false);
  }
  if (text.empty()) return "";
  return "# The options of the defaults. A feature's other config overrides them.\n" + text;
}

std::string DefaultValues(const Catalogue& catalogue) {
  std::string text;
  for (const Selection* selection : catalogue.CommittedSettings()) {
    if (HasDefaultInRc(*selection))
      text += LinesFor("", ResetArguments(catalogue, *selection), false);
  }
  return text.empty() ? "" : "# The defaults of settings.\n" + text;
}

}  // namespace

std::string EmitBazelrc(const EmitContext& context) {
  const Catalogue& catalogue = context.catalogue;
  std::string text = "# --logging=3 changes nothing, but makes a config known to `bazel query`.\n";
  const auto add = [&](const std::string& section) {
    if (!section.empty()) absl::StrAppend(&text, "\n", section);
  };
  add(DefaultOptions(catalogue));
  add(DefaultValues(catalogue));
  for (const Feature& feature : catalogue.features) {
    if (feature.builds.bazel) add(Configs(catalogue, feature));
  }
  for (const Retired& retired : catalogue.retired) add(Configs(catalogue, AsFeature(retired)));
  if (!catalogue.profiles.empty()) add(ResetConfig(catalogue));
  for (const NamedSwitches& profile : ProfileSwitches(catalogue)) {
    std::vector<std::string> arguments = ArgumentsFor(catalogue, profile.configuration);
    arguments.insert(arguments.begin(), absl::StrCat("--config=", kResetConfig));
    add(absl::StrCat("# ", profile.description, " (", profile.name, ")\n",
                     ConfigLines(profile.name, arguments, true)));
  }
  return text;
}

extern const Emitter kBazelrcEmitter{"bazelrc", OutputKind::kBazelrc, EmitBazelrc,
                                     "The configs. Default: tfconfig/features.bazelrc."};

}  // namespace tfconfig
