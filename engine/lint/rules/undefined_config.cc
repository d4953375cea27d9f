// --config=NAME in an rc file, a script or a document, where no rc line defines NAME.
#include "absl/strings/str_cat.h"
#include "engine/base/spelling.h"
#include "engine/lint/config_mentions.h"
#include "engine/lint/rules.h"

namespace tfconfig::lint {
namespace {

std::string Advice(const Context& context, const std::string& name) {
  constexpr size_t kMostToCompare = 2000;
  const std::string otherwise =
      absl::StrCat("define it with a line `build:", name, " ...`, or remove this use");
  const std::vector<std::string>& names = context.configs.names();
  return names.size() > kMostToCompare ? otherwise : DidYouMean(name, names, otherwise);
}

void CheckLine(Context& context, const RcLine& line, const ConfigMentions& mentions) {
  const bool is_for_all = line.command == "common" || line.command == "always";
  for (const RcWord& use : ConfigsNamedIn(line.arguments)) {
    const bool is_defined_elsewhere = context.configs.IsDefinedForAnyCommand(use.text);
    if (is_for_all ? is_defined_elsewhere
                   : !context.configs.LinesOf(use.text, line.command).empty())
      continue;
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
  for (const RcLine& line : context.rc.lines()) {
    if (bazel::IsRcCommand(line.command)) CheckLine(context, line, mentions);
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
