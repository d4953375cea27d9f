// --config=NAME in an rc file, a script or a document, where no rc line defines NAME.
#include "absl/strings/str_cat.h"
#include "engine/base/caps.h"
#include "engine/base/quoting.h"
#include "engine/lint/context.h"

namespace tfconfig::lint {
namespace {

// Whether a config is defined, by its name and the command.
using Definitions = absl::flat_hash_map<std::pair<std::string, std::string>, bool>;

// `edit` would put its text, and a name after that, in place of the use.
Finding& ReportUse(Context& context, Severity severity, const std::string& name, Edit edit,
                   string_view ending = "") {
  const std::optional<std::string> nearest =
      context.suggester.Nearest(name, context.configs.names());
  Finding& finding = context.Report(
      severity, edit.place, absl::StrCat("the config '", name, "' is not defined", ending),
      nearest ? DidYouMean(name, {*nearest}, "")
              : absl::StrCat("define it with a line `build:", name, " ...`, or remove this use"));
  edit.text += nearest.value_or("");
  if (nearest && NearMiss(name, context.configs.names()) == nearest &&
      RcArgument(edit.text) == edit.text)
    finding.diagnostic.edits = {std::move(edit)};
  return finding;
}

bool IsWrittenByScript(Context& context, const std::string& name) {
  return context.mentions.written.contains(name) || context.set_up.MayDefineConfig(name);
}

void CheckLine(Context& context, const RcLine& line, Definitions& definitions) {
  const bool is_for_all = line.command == "common" || line.command == "always";
  for (const RcWord& use : ConfigsNamedIn(line.arguments)) {
    const bool is_defined_elsewhere = context.configs.IsDefinedForAnyCommand(use.text);
    const auto [is_defined, is_new] = definitions.try_emplace(std::pair(use.text, line.command));
    if (is_new) {
      is_defined->second = is_for_all ? is_defined_elsewhere
                                      : !context.configs.LinesOf(use.text, line.command).empty();
    }
    if (is_defined->second) continue;
    if (!is_defined_elsewhere && IsWrittenByScript(context, use.text)) continue;
    const bool is_apart =
        std::ranges::lower_bound(line.arguments, use.at.begin, {}, [](const RcWord& word) {
          return word.at.begin;
        })->text == use.text;
    Finding& finding =
        ReportUse(context, Severity::kError, use.text, {use.at, is_apart ? "" : "--config="},
                  is_defined_elsewhere ? absl::StrCat(" for `bazel ", line.command, "`") : "");
    if (!line.config.empty()) finding.diagnostic.flags = {absl::StrCat("--config=", line.config)};
  }
}

void CheckUndefinedConfig(Context& context) {
  const ScriptMentions& mentions = context.mentions;
  for (const Place& place : mentions.cut_short) {
    context.ReportAs(
        kNotChecked, Severity::kWarning,
        {place,
         absl::StrCat("undefined-config was not checked from here on: this file has more than ",
                      caps::kFindings, " uses of --config")});
  }
  // What was not read may define anything.
  if (!context.rc.gaps().empty()) return;
  Definitions definitions;
  for (const RcLine& line : context.rc.lines()) {
    if (bazel::IsRcCommand(line.command)) CheckLine(context, line, definitions);
  }
  // Likewise an rc file that is yet to be written or downloaded.
  if (mentions.uses.empty() || (context.rc.files().empty() && context.set_up.MayMake(".bazelrc")))
    return;
  for (const ScriptMentions::Use& use : mentions.uses) {
    if (context.configs.IsDefinedForAnyCommand(use.name) || IsWrittenByScript(context, use.name))
      continue;
    // A warning, as the command may be meant for another checkout or another rc file.
    Finding& finding = ReportUse(context, Severity::kWarning, use.name, use.edit);
    finding.diagnostic.flags = {absl::StrCat("--config=", use.name)};
    finding.causes = {".bazelrc"};
  }
}

}  // namespace

extern const LintRule kUndefinedConfig{"undefined-config", "A --config names no config",
                                       "Define the config in an rc file, or remove the use.",
                                       CheckUndefinedConfig};

}  // namespace tfconfig::lint
