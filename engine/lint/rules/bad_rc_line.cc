// What Bazel refuses in an rc file, or reads as something other than what was meant.
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "engine/base/encoding.h"
#include "engine/base/quoting.h"
#include "engine/base/words.h"
#include "engine/builds/bazel/value_reader.h"
#include "engine/lint/context.h"
#include "engine/lint/rc_options.h"

namespace tfconfig::lint {
namespace {

const std::vector<std::string> kRcCommands = absl::StrSplit(
    "always analyze-profile aquery build canonicalize-flags clean common config coverage cquery "
    "dump fetch help import info license mobile-install mod print_action query run shutdown "
    "startup sync test try-import try-import-if-bazel-version vendor version",
    ' ');

// No release of Bazel has another option that is a near miss of one of these.
const std::vector<std::string> kCommonOptions = absl::StrSplit(
    "action_env announce_rc build_tag_filters build_tests_only compilation_mode compiler config "
    "conlyopt copt crosstool_top cxxopt define disk_cache enable_platform_specific_config "
    "extra_execution_platforms extra_toolchains features flag_alias host_action_env host_conlyopt "
    "host_copt host_cxxopt host_features host_linkopt host_platform keep_going linkopt "
    "per_file_copt platforms remote_cache repo_env repository_cache run_under spawn_strategy "
    "test_env test_output test_tag_filters test_timeout verbose_failures workspace_status_command",
    ' ');

constexpr string_view kStartupOptions[] = {
    "batch",           "host_jvm_args",          "max_idle_secs", "output_base", "output_user_root",
    "server_javabase", "windows_enable_symlinks"};

class RcChecker {
 public:
  RcChecker(Context& context, const RcLine& line) : context_(context), line_(line) {}

  void Run() {
    if (!CheckCommand() || !bazel::IsRcCommand(line_.command)) return;
    const std::vector<RcOption> options = OptionsOf(line_);
    for (const RcOption& option : options) {
      if (option.name.empty()) {
        if (option.value && CheckStrayWord(option, &option == options.data())) return;
      } else if (absl::StrContains(option.name, "//")) {
        CheckSetting(option);
      } else {
        CheckName(option);
        CheckValue(option);
      }
    }
  }

 private:
  Finding& Report(Severity severity, const Span& at, std::string message, std::string help) {
    Finding& finding = context_.Report(severity, at, std::move(message), std::move(help));
    finding.diagnostic.flags = FlagsFor(line_);
    return finding;
  }

  bool CheckCommand() {
    const std::string& command = line_.command;
    if (command == "import" || command == "try-import") {
      Report(Severity::kError, line_.at, absl::StrCat(command, " takes one path"),
             "put a path with spaces in quotes");
    } else if (command == "startup" && !line_.config.empty()) {
      context_.Report(Severity::kWarning, line_.at,
                      "Bazel ignores this line: startup has no configs",
                      "put it in an rc file of its own, and name that with --bazelrc");
    } else if (line_.config.empty() && absl::StartsWith(TextOf(line_.at), command + ":")) {
      context_.Report(Severity::kWarning, line_.at,
                      "Bazel ignores this line, which has no name after its colon",
                      absl::StrCat("write ", command, ":NAME"));
    } else if (command.starts_with("-")) {
      context_.Report(Severity::kWarning, line_.at,
                      "Bazel ignores this line, which names no command",
                      "start it with one, such as build, or end the line above with a backslash");
    } else if (const std::optional<std::string> meant = NearMiss(command, kRcCommands)) {
      // A wrapper of Bazel may have commands of its own, so only a near miss counts.
      Finding& finding = context_.Report(
          Severity::kWarning, line_.at,
          absl::StrCat("Bazel ignores this line: it has no command '", command, "'"),
          absl::StrCat("did you mean '", *meant, "'?"));
      AddCure(finding, {line_.at.file, line_.at.begin, line_.at.begin + command.size()}, command,
              *meant);
    } else {
      return true;
    }
    return false;
  }

  // Bazel takes it for a target, which a line may well name.
  bool CheckStrayWord(const RcOption& option, bool is_first) {
    const string_view word = *option.value;
    for (const string_view dash : {"–-", "—", "–", "−−"}) {
      if (!absl::StartsWith(word, dash)) continue;
      AddCure(Report(Severity::kError, option.at, "this option starts with a typographic dash",
                     "type two hyphens"),
              option.at, dash, "--");
      return true;
    }
    const bool is_short_option = word.size() == 2 && absl::StrContains("lt", word[1]);
    if (word[0] == '-' && !is_short_option && word.find_first_of("/:@") != 1) {
      Report(Severity::kError, option.at, absl::StrCat("Bazel has no option ", word),
             "its options start with --, and each flag for a compiler needs a --copt= of its own");
    } else if (is_first && line_.config.empty() && word[0] == ':') {
      Report(Severity::kError, line_.at,
             "this line has a space before its colon, so it applies to every build",
             absl::StrCat("write ", line_.command, ":NAME"));
    } else if (word == "\\" || word == "=" ||
               (absl::StrContains(word, '=') && IsIdentifier(word.substr(0, word.find('='))))) {
      Report(Severity::kError, option.at, absl::StrCat("Bazel takes ", word, " for a target"),
             "an option is written --NAME=VALUE, without spaces");
    } else {
      return false;
    }
    return true;
  }

  void CheckName(const RcOption& option) {
    const std::string name(option.name);
    if (Contains(kStartupOptions, option.name)) {
      Report(Severity::kError, option.at,
             absl::StrCat("--", name, " is an option of startup, not of ", line_.command),
             "move it to a line that starts with startup");
    } else if (const std::optional<std::string> meant = NearMiss(name, kCommonOptions);
               meant && !context_.options.IsAlias(name)) {
      Finding& finding =
          Report(Severity::kError, option.at, absl::StrCat("Bazel has no option --", name),
                 absl::StrCat("did you mean --", *meant, "?"));
      AddCure(finding, option.at, "--" + name, "--" + *meant);
    }
  }

  void CheckValue(const RcOption& option) {
    if (!option.value) {
      if (bazel::TakesSeparateValue(option.name) &&
          &line_ == context_.rc.LinesNamed(line_.config).back() && !line_.config.empty())
        Report(Severity::kError, option.at, absl::StrCat("--", option.name, " has no value"),
               "write it after =");
      return;
    }
    const string_view value = *option.value;
    if (option.name == "config" && option.is_apart && !line_.config.empty()) {
      Report(Severity::kError, option.at, "inside a config, Bazel takes --config only in one word",
             absl::StrCat("write --config=", value))
          .diagnostic.edits = {
          {option.at, absl::StrCat("--config=", RcArgument(std::string(value)))}};
    } else if (option.name == "flag_alias" && !line_.config.empty()) {
      // Every build fails, so there is no witness.
      context_.Report(Severity::kError, option.at, "Bazel takes no --flag_alias inside a config",
                      "move it to a line that starts with build alone");
    } else if (option.name == "define" && !absl::StrContains(value, '=')) {
      Report(Severity::kError, option.at, "this --define has no value",
             absl::StrCat("write --define=", value, "=VALUE"));
    } else if (option.name == "compilation_mode" && !context_.options.Native(option.name, value)) {
      Report(Severity::kError, option.at,
             absl::StrCat("there is no compilation mode '", value, "'"),
             "the modes are fastbuild, dbg and opt");
    } else if (absl::EndsWith(option.name, "opt") && !absl::StrContains(option.name, "per_file") &&
               Contains(kCommonOptions, option.name) && absl::StartsWith(value, "-") &&
               absl::StrContains(value, " -") && !absl::StartsWith(value, "-D")) {
      Report(Severity::kWarning, option.at,
             absl::StrCat("the compiler gets '", value, "' as one argument"),
             absl::StrCat("give each flag a --", option.name, "= of its own"));
    }
  }

  void CheckSetting(const RcOption& option) {
    const bazel::PackageSet::Declared* found =
        context_.loaded.FindDeclared(bazel::HashOfFullLabel(context_.options.LabelOf(option.name)));
    if (found == nullptr || found->target->kind != bazel::Target::Kind::kBuildSetting) return;
    const bazel::Target& flag = *found->target;
    std::string fault;
    if (bool truth = false; !flag.is_flag) {
      fault = "is no flag, so the command line cannot set it";
    } else if (!option.value) {
      if (flag.setting_type != "bool") fault = "needs a value, after =";
    } else if ((flag.setting_type == "bool" && !absl::SimpleAtob(*option.value, &truth)) ||
               (!flag.allowed_values.empty() && !Contains(flag.allowed_values, *option.value))) {
      fault = absl::StrCat("does not take '", *option.value, "'");
    }
    if (fault.empty()) return;
    Finding& finding = Report(
        Severity::kError, option.at, absl::StrCat(option.name, " ", fault),
        flag.allowed_values.empty() ? "" : "it takes " + ListInWords(flag.allowed_values, "or"));
    AddNote(finding, flag.caller, "it is declared here");
    if (const auto meant = NearMiss(option.value.value_or(""), flag.allowed_values))
      AddCure(finding, option.at, *option.value, *meant);
  }

  Context& context_;
  const RcLine& line_;
};

void CheckAliases(Context& context) {
  std::map<std::string, std::pair<std::string, Span>> aliases;
  for (const RcLine* line : context.configs.LinesOf("")) {
    for (const RcOption& option : OptionsOf(*line)) {
      if (option.name != "flag_alias" || !option.value) continue;
      const std::pair<std::string, std::string> parts =
          absl::StrSplit(*option.value, absl::MaxSplits('=', 1));
      const std::string label = context.options.LabelOf(parts.second);
      const auto& [first, at] = aliases.try_emplace(parts.first, label, option.at).first->second;
      if (first == label) continue;
      Finding& finding =
          context.Report(Severity::kWarning, option.at,
                         absl::StrCat("--", parts.first,
                                      " is the alias of two flags, so it no longer sets ", first),
                         "give each flag an alias of its own");
      AddNote(finding, at, "the first one");
    }
  }
}

void CheckBadRcLine(Context& context) {
  for (const RcLine& line : context.rc.lines()) {
    // syntax-error names the cause for a file that is misread as a whole.
    const std::string& text = line.at.file->text();
    if (line.at.begin > 0 || !FirstLineFault(text)) RcChecker(context, line).Run();
  }
  CheckAliases(context);
}

}  // namespace

extern const LintRule kBadRcLine{"bad-rc-line", "Bazel refuses or misreads a line of an rc file",
                                 "Mend the line as the finding says.", CheckBadRcLine};

}  // namespace tfconfig::lint
