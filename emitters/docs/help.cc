// The list of configs for people. In a Python or shell script it is the code that prints the list.
#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "emitters/bazel/switches.h"
#include "emitters/emitters.h"
#include "emitters/profiles.h"
#include "engine/base/quoting.h"

namespace tfconfig {
namespace {

std::vector<std::string> HelpLines(const Catalogue& catalogue) {
  int width = 0;
  for (const Feature& feature : catalogue.features) {
    width = std::max({width, Width(feature.names.on.config), Width(feature.names.off.config)});
  }
  std::vector<std::string> lines;
  for (const bool on : {true, false}) {
    const size_t start = lines.size();
    for (const Feature& feature : catalogue.features) {
      if (feature.default_on.condition == Constant(on) || !feature.builds.bazel) continue;
      if (lines.size() == start) {
        lines.emplace_back(on ? "Add any of these to a Bazel command to turn a feature on:"
                              : "Add any of these to a Bazel command to turn off a default:");
      }
      lines.push_back(absl::StrCat("  --config=", Padded(feature.names.Side(on).config, width),
                                   on ? "  # Enable " : "  # Disable ",
                                   feature.help.empty() ? feature.name : feature.help));
    }
  }
  const size_t start = lines.size();
  for (const Selection* selection : catalogue.CommittedSettings()) {
    if (!selection->builds.bazel) continue;
    if (lines.size() == start) lines.emplace_back("Add any of these to give a setting a value:");
    const Setting& setting = catalogue.settings.all[*selection->setting];
    lines.push_back(absl::StrCat("  ", SwitchPattern(catalogue, *selection), "  # ",
                                 setting.help.empty() ? setting.name : setting.help));
  }
  const std::vector<NamedSwitches> profiles = ProfileSwitches(catalogue);
  if (!profiles.empty()) lines.emplace_back("Or start from one of these sets of features:");
  for (const NamedSwitches& profile : profiles) {
    lines.push_back(
        absl::StrCat("  --config=", Padded(profile.name, width), "  # ", profile.description));
  }
  return lines;
}

}  // namespace

std::string EmitHelp(const EmitContext& context) {
  const bool is_python = absl::EndsWith(context.path, ".py");
  const bool is_shell = absl::EndsWith(context.path, ".sh");
  std::string text;
  for (const std::string& line : HelpLines(context.catalogue)) {
    if (is_python) {
      absl::StrAppend(&text, "print(", StringLiteral(line), ")\n");
    } else if (is_shell) {
      absl::StrAppend(&text, "printf '%s\\n' ", ShellWord(line), "\n");
    } else {
      absl::StrAppend(&text, line, "\n");
    }
  }
  // The region may be all that a function holds.
  if (text.empty() && is_python) return "pass\n";
  if (text.empty() && is_shell) return ":\n";
  if (absl::EndsWith(context.path, ".md")) return absl::StrCat("```text\n", text, "```\n");
  return text;
}

extern const Emitter kHelpEmitter{"help", OutputKind::kDocument, EmitHelp,
                                  "The list of configs for people. Default: false."};

}  // namespace tfconfig
