// --config=NAME in an rc file, a script or a document, where no rc line defines NAME.
#include "absl/strings/str_cat.h"
#include "engine/lint/config_mentions.h"
#include "engine/lint/rules.h"

namespace tfconfig::lint {
namespace {

// Whether a config is defined, by its name and the command.
using Definitions = absl::flat_hash_map<std::pair<std::string, std::string>, bool>;

std::string Advice(Context& context, const std::string& name) {
  return context.speller.Suggest(
      name, context.configs.names(),
      absl::StrCat("define it with a line `build:", name, " ...`, or remove this use"));
}

void CheckLine(Context& context, const RcLine& line, const ConfigMentions& mentions,
               Definitions& definitions) {
  const bool is_for_all = line.command == "common" || line.command == "always";
  for (const RcWord& use : ConfigsNamedIn(line.arguments)) {
    const bool is_defined_elsewhere = context.configs.IsDefinedForAnyCommand(use.text);
    const auto [is_defined, is_new] = definitions.try_emplace(std::pair(use.text, line.command));
    if (is_new) {
      is_defined->second = is_for_all ? is_defined_elsewhere
                                      : !context.configs.LinesOf(use.text, line.command).empty();
    }
    if (is_defined->second) continue;
    if (!is_defined_elsewhere && mentions.written.contains(use.text)) continue;
    Finding& finding = context.Report(
        Severity::kError, use.location,
        absl::StrCat("the config '", use.text, "' is not defined",
                     is_defined_elsewhere ? absl::StrCat(" for `bazel ", line.command, "`") : ""),
        Advice(context, use.text));
    if (!line.config.empty()) finding.diagnostic.flags = {absl::StrCat("--config=", line.config)};
  }
}

}  // namespace

void CheckUndefinedConfig(Context& context) {
  const ConfigMentions mentions =
      FindConfigMentions(context.host, context.input.workspace, context.workspace.tree());
  for (const Place& place : mentions.cut_short) {
    const SourceFile file(place.file, "");
    context.ReportAs(
        "not-checked", Severity::kWarning, {&file, place.line},
        absl::StrCat("undefined-config was not checked from here on: this file has more than ",
                     ConfigMentions::kMaxPerFile, " uses of --config"));
  }
  // What was not read may define anything.
  if (!context.rc.gaps().empty()) return;
  Definitions definitions;
  for (const RcLine& line : context.rc.lines()) {
    if (bazel::IsRcCommand(line.command)) CheckLine(context, line, mentions, definitions);
  }
  for (const ConfigMentions::Use& use : mentions.uses) {
    if (context.configs.IsDefinedForAnyCommand(use.name) || mentions.written.contains(use.name))
      continue;
    // A warning, as the command may be meant for another checkout or another rc file.
    Finding& finding = context.Report(Severity::kWarning, {},
                                      absl::StrCat("the config '", use.name, "' is not defined"),
                                      Advice(context, use.name));
    finding.diagnostic.place = use.place;
    finding.diagnostic.flags = {absl::StrCat("--config=", use.name)};
    finding.causes = {".bazelrc"};
  }
}

}  // namespace tfconfig::lint
