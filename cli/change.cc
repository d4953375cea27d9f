// enable, disable, set and reset: one operation under four names.
#include "cli/command.h"
#include "cli/print.h"
#include "service/commands/operations.h"

namespace tfconfig {
namespace {

void PrintChanges(const api::Report& report, Terminal& terminal) {
  if (!report.ok()) return;
  std::vector<std::vector<Styled>> rows;
  for (const api::Feature& feature : report.features()) {
    if (feature.changed()) rows.push_back(FeatureRow(feature));
  }
  std::vector<std::vector<Styled>> settings;
  for (const api::Setting& setting : report.settings()) {
    if (setting.changed()) settings.push_back(SettingRow(setting));
  }
  terminal.Line(terminal.Paint(Style::kBold, Title(report)),
                rows.empty() && settings.empty() ? ": no feature changed" : "");
  terminal.Table(rows);
  terminal.Table(settings);
  PrintWrittenFiles(report, terminal);
}

Command ChangeCommand(api::ChangeRequest::Action action, std::string summary, std::string details) {
  const bool is_set = action == api::ChangeRequest::set;
  const bool is_reset = action == api::ChangeRequest::reset;
  return {
      .name = api::ChangeRequest::Action_Name(action),
      .summary = std::move(summary),
      .details = std::move(details),
      .operands = {.name = is_set     ? "NAME=VALUE"
                           : is_reset ? "NAME"
                                      : "FEATURE",
                   .help = "One or more",
                   .is_list = true},
      .options = {PlatformOption("Solve for this OS or OS_CPU, and save it for later commands"),
                  AssumeOption(", and save that"), ForceOption()},
      .run =
          [action, is_set](Host& host, const Arguments& arguments) {
            api::ChangeRequest request;
            *request.mutable_context() = arguments.context;
            request.set_action(action);
            const std::vector<std::string> words =
                is_set ? arguments.operands : SplitAtCommas(arguments.operands);
            (is_set ? request.mutable_assignments() : request.mutable_features())
                ->Add(words.begin(), words.end());
            for (const std::string& word : arguments.All("--assume")) request.add_assume(word);
            request.set_force(arguments.Has("--force"));
            return Change(host, request);
          },
      .print = PrintChanges,
  };
}

}  // namespace

Command EnableCommand() {
  return ChangeCommand(
      api::ChangeRequest::enable, "Ask for features, and whatever they need",
      R"(Saves the request in tfconfig.local.yaml, and writes the solved switches to
.tf_configure.bazelrc and .tf_configure.cmake. If it cannot hold, no file changes.

Examples:
  tfconfig enable nccl
  tfconfig enable cuda tensorrt --platform=linux_arm64)");
}

Command DisableCommand() {
  return ChangeCommand(api::ChangeRequest::disable, "Turn features off, and keep them off",
                       R"(The solver never overrides this. To let it decide again, use reset.

Examples:
  tfconfig disable hdfs kafka ignite)");
}

Command SetCommand() {
  return ChangeCommand(
      api::ChangeRequest::set, "Give settings a value",
      R"(NAME is a setting or its variable; `tfconfig list` shows them. This runs no
detector, and says when `tfconfig configure` has to.

Examples:
  tfconfig set cc_opt_flags="-O3 -march=haswell"
  tfconfig set PYTHON_BIN_PATH=/usr/bin/python3)");
}

Command ResetCommand() {
  return ChangeCommand(
      api::ChangeRequest::reset,
      "Forget your requests for features, your values of settings, or your assumptions",
      R"(What was switched on only for their sake goes too.

Examples:
  tfconfig reset nccl
  tfconfig reset platform      Forget the saved --platform)");
}

}  // namespace tfconfig
