#include "cli/complete.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "service/commands/names.h"

namespace tfconfig {
namespace {

// What a word of the help, such as FEATURE, stands for.
struct Placeholder {
  string_view text;
  std::vector<NameKind> kinds;
  string_view paths;
};

std::vector<Placeholder> Placeholders() {
  using enum NameKind;
  return {
      {"FEATURE", {kFeature}},
      {"NAME", {kFeature, kSetting, kProbe}},
      {"PROBE", {kProbe}},
      {"NAME=VALUE", {kAssignment}},
      {"PLATFORM", {kPlatform}},
      {"PROFILE", {kProfile}},
      {"RULE", {kLintRule}},
      {"KIND", {kOutput}},
      {"FILE|NAME", {kBuiltInCatalogue}, ":file\n"},
      {"FILE", {}, ":file\n"},
      {"DIR", {}, ":folder\n"},
  };
}

class Completer {
 public:
  Completer(Host& host, const std::vector<Command>& commands, string_view typed)
      : host_(host), commands_(commands), typed_(typed) {}

  void Pass(const std::string& word) {
    const std::pair<std::string, std::string> parts = absl::StrSplit(word, absl::MaxSplits('=', 1));
    if (awaited_ != nullptr) {
      Note(std::exchange(awaited_, nullptr)->name, word);
    } else if (const Parameter* option = FindOption(parts.first)) {
      Note(option->name, parts.second);
      if (option->kind != Parameter::Kind::kFlag && word == option->name) awaited_ = option;
    } else if (command_ != nullptr) {
      has_operand_ = true;
    } else if (const auto found = std::ranges::find(commands_, word, &Command::name);
               found != commands_.end()) {
      command_ = &*found;
      Append(options_, command_->options);
    }
  }

  std::string Complete() {
    const size_t equals = typed_.find('=');
    if (awaited_ != nullptr) {
      OfferValues(*awaited_, 0);
    } else if (const Parameter* option = FindOption(typed_.substr(0, equals));
               option != nullptr && equals != string_view::npos) {
      OfferValues(*option, equals + 1);
    } else if (absl::StartsWith(typed_, "-")) {
      for (const Parameter& each : options_) {
        Offer(0, each.name + (each.kind == Parameter::Kind::kFlag ? "" : "="), each.help);
      }
      Offer(0, "--help", "Show the help");
      if (command_ == nullptr) Offer(0, "--version", "Show the version");
    } else if (command_ == nullptr) {
      for (const Command& command : commands_) Offer(0, command.name, command.summary);
      Offer(0, "help", "Show the help of a command");
    } else if (command_->operands.is_list || !has_operand_) {
      OfferNames(command_->operands.name, 0);
    }
    return std::move(lines_);
  }

 private:
  const Parameter* FindOption(string_view name) const {
    const auto found = std::ranges::find(options_, name, &Parameter::name);
    return found == options_.end() ? nullptr : &*found;
  }

  void Note(string_view option, const std::string& value) {
    if (option == "--workspace") context_.set_workspace(value);
    if (option == "--catalogue") context_.set_catalogue(value);
  }

  // `start` is where the value starts in the typed word.
  void OfferValues(const Parameter& option, size_t start) {
    if (option.kind == Parameter::Kind::kList) start = std::max(start, typed_.rfind(',') + 1);
    if (option.name == "--format") {
      for (const std::string& format : FormatsOf(command_)) Offer(start, format, "");
    } else if (option.name == "--color") {
      for (const string_view when : kColourChoices) Offer(start, when, "");
    } else {
      OfferNames(option.value_name, start);
    }
  }

  void OfferNames(string_view text, size_t start) {
    for (const Placeholder& placeholder : Placeholders()) {
      if (placeholder.text != text) continue;
      absl::StrAppend(&lines_, placeholder.paths);
      for (const KnownName& known : KnownNames(host_, context_, placeholder.kinds)) {
        Offer(start, known.name, known.help);
      }
    }
  }

  void Offer(size_t start, string_view text, string_view help) {
    if (!absl::StartsWith(text, typed_.substr(start))) return;
    absl::StrAppend(&lines_, typed_.substr(0, start), text, "\t", help, "\n");
  }

  Host& host_;
  const std::vector<Command>& commands_;
  string_view typed_;
  const Command* command_ = nullptr;
  std::vector<Parameter> options_ = CommonOptions();
  const Parameter* awaited_ = nullptr;  // Its value is the next word.
  bool has_operand_ = false;
  api::Context context_;
  std::string lines_;
};

}  // namespace

std::string Completions(Host& host, const std::vector<Command>& commands,
                        const std::vector<std::string>& words) {
  if (words.empty()) return "";
  Completer completer(host, commands, words.back());
  for (size_t i = 0; i + 1 < words.size(); ++i) completer.Pass(words[i]);
  return completer.Complete();
}

}  // namespace tfconfig
