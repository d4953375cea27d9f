#include "cli/parse.h"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <memory>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "engine/base/suggestions.h"

namespace tfconfig {
namespace {

constexpr const char* kSummary =
    "tfconfig: one catalogue of optional features for Bazel and CMake, and a solver for it.";
constexpr const char* kDetails = R"(Examples:
  tfconfig check --platform=windows      What can be built there, and why
  tfconfig enable nccl                   Ask for a feature, and get what it needs
  tfconfig generate                      Write the files that both builds read
  tfconfig help enable                   More on one command

Exit codes: 0 fine; 1 the answer is no; 2 bad usage or input.)";

class HelpFormatter : public CLI::Formatter {
 public:
  // CLI11 allows no '=' in the name of an operand, so its type name is shown in that place.
  std::string make_option_name(const CLI::Option* option, bool is_operand) const override {
    return is_operand ? option->get_type_name() : Formatter::make_option_name(option, false);
  }
  std::string make_option_opts(const CLI::Option* option) const override {
    return option->get_positional() ? "" : Formatter::make_option_opts(option);
  }

  // Newer releases of CLI11 would refill the footer, which holds tables and commands.
  std::string make_footer(const CLI::App* /*app*/) const override { return ""; }
  std::string make_help(const CLI::App* app, std::string name,
                        CLI::AppFormatMode mode) const override {
    const std::string body = Formatter::make_help(app, std::move(name), mode);
    return absl::StrCat(absl::StripTrailingAsciiWhitespace(body), "\n\n", app->get_footer(), "\n");
  }
};

void AddOptions(CLI::App& app, const std::vector<Parameter>& options, Arguments& arguments) {
  for (const Parameter& option : options) {
    if (option.kind == Parameter::Kind::kFlag) {
      app.add_flag_callback(
          option.name, [&arguments, name = option.name] { arguments.options[name] = {""}; },
          option.help);
      continue;
    }
    const auto store = [&arguments, option](const CLI::results_t& results) {
      arguments.options[option.name] =
          option.kind == Parameter::Kind::kList ? SplitAtCommas(results) : results;
      return true;
    };
    app.add_option(option.name, CLI::callback_t(store), option.help)
        ->type_name(option.value_name)
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  }
}

void AddCommand(CLI::App& app, const Command& command, Arguments& arguments) {
  CLI::App& sub = *app.add_subcommand(command.name, command.summary)->group("Commands");
  sub.footer(command.details);
  if (const Operands& operands = command.operands; !operands.name.empty()) {
    const auto store = [&arguments](const CLI::results_t& results) {
      arguments.operands = results;
      return true;
    };
    const std::string name = operands.name.substr(0, operands.name.find('='));
    sub.add_option(name, CLI::callback_t(store), operands.help)
        ->type_name(operands.name)
        ->expected(1, operands.is_list ? -1 : 1)
        ->allow_extra_args(operands.is_list);
  }
  AddOptions(sub, command.options, arguments);
  AddOptions(sub, CommonOptions(), arguments);
}

// So that an error in the rest of the line is reported in the format that was asked for.
std::string FormatAskedFor(const std::vector<std::string>& words) {
  std::string format = "text";
  for (size_t i = 0; i < words.size(); ++i) {
    if (words[i] == "--format" && i + 1 < words.size()) format = words[i + 1];
    if (absl::StartsWith(words[i], "--format=")) format = words[i].substr(words[i].find('=') + 1);
  }
  return format;
}

void ExplainExtraWord(const std::vector<Command>& commands, const std::string& word,
                      CommandLineInput& input) {
  std::vector<std::string> names;
  if (absl::StartsWith(word, "-")) {
    const std::string name = word.substr(0, word.find('='));
    for (const Parameter& option : CommonOptions()) names.push_back(option.name);
    if (input.command != nullptr) {
      for (const Parameter& option : input.command->options) names.push_back(option.name);
    }
    const bool is_misplaced = Contains(names, name);
    input.error = is_misplaced ? name + " goes after the command" : "unknown option " + name;
    if (!is_misplaced) input.hint = DidYouMean(name, names, input.hint);
  } else if (input.command == nullptr) {
    for (const Command& command : commands) names.push_back(command.name);
    input.error = absl::StrCat("unknown command '", word, "'");
    input.hint = DidYouMean(word, names, "the commands are " + ListInWords(names));
  } else {
    input.error = absl::StrCat("unexpected argument '", word, "'");
  }
}

void Validate(CommandLineInput& input) {
  Arguments& arguments = input.arguments;
  const Operands& operands = input.command->operands;
  if (arguments.Has("--color")) input.colour = arguments.Last("--color");
  const std::vector<std::string> formats = FormatsOf(input.command);
  if (!operands.name.empty() && operands.is_required && arguments.operands.empty()) {
    input.error = absl::StrCat(input.command->name, " needs a ", operands.name);
  } else if (!Contains(formats, arguments.format)) {
    input.error = absl::StrCat("--format takes ", ListInWords(formats, "or"), ", not '",
                               arguments.format, "'");
  } else if (!Contains(kColourChoices, input.colour)) {
    input.error = absl::StrCat("--color takes auto, always or never, not '", input.colour, "'");
  }
  arguments.context.set_workspace(arguments.Last("--workspace"));
  arguments.context.set_catalogue(arguments.Last("--catalogue"));
  arguments.context.set_platform(arguments.Last(kPlatformOption));
}

}  // namespace

CommandLineInput ParseCommandLine(const std::vector<Command>& commands,
                                  std::vector<std::string> words) {
  CommandLineInput input;
  input.arguments.format = FormatAskedFor(words);
  CLI::App app(kSummary, "tfconfig");
  app.allow_extras()->require_subcommand(0, 1);
  app.set_help_flag("-h,--help", "Show this help");
  app.formatter(std::make_shared<HelpFormatter>());
  app.get_formatter()->label("SUBCOMMAND", "COMMAND");
  app.get_formatter()->column_width(26);
  for (const Command& command : commands) AddCommand(app, command, input.arguments);
  app.footer(kDetails);
  app.set_version_flag("--version", "tfconfig " TFCONFIG_VERSION, "Show the version");
  AddOptions(app, CommonOptions(), input.arguments);

  if (!words.empty() && (words[0] == "help" || words[0] == "/?")) {
    words.erase(words.begin());
    words.emplace_back("--help");
  }
  // CLI11 would take the next word as the value of `--platform=`.
  const auto empty = std::ranges::find_if(words, [](const std::string& word) {
    return absl::StartsWith(word, "--") && word.find('=') + 1 == word.size();
  });
  if (empty != words.end()) input.error = *empty + " needs a value";
  std::ranges::reverse(words);  // As CLI11 wants them.
  try {
    if (input.error.empty()) app.parse(words);
  } catch (const CLI::CallForHelp&) {
    input.help_text = app.help();
    return input;
  } catch (const CLI::CallForVersion& version) {
    input.help_text = absl::StrCat(version.what(), "\n");
    return input;
  } catch (const CLI::ParseError& error) {
    input.error = error.what();
  }

  input.hint = "`tfconfig --help` lists the commands";
  for (const Command& command : commands) {
    if (!app.got_subcommand(command.name)) continue;
    input.command = &command;
    input.hint = absl::StrCat("`tfconfig help ", command.name, "` shows how to use it");
  }
  if (const std::vector<std::string> extra = app.remaining(true); input.error.empty()) {
    const auto word = std::ranges::find_if(extra, [](const std::string& w) { return w != "--"; });
    if (word != extra.end()) {
      ExplainExtraWord(commands, *word, input);
    } else if (input.command == nullptr) {
      input.error = "no command given";
      input.help_text = app.help();
    } else {
      Validate(input);
    }
  }
  return input;
}

}  // namespace tfconfig
