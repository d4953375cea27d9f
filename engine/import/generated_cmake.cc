// Reads the generated CMake module: names, help, conditions, rules and the platform table.
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "engine/base/generated_text.h"
#include "engine/cmake/parser.h"
#include "engine/import/generated.h"

namespace tfconfig::importer {
namespace {

using cmake::Command;

std::string TextOf(const cmake::Word& word) {
  std::string text;
  for (size_t i = 0; i < word.text.size(); ++i) {
    if (word.text[i] == '\\' && i + 1 < word.text.size()) ++i;
    text += word.text[i];
  }
  return text;
}

class ModuleReader {
 public:
  explicit ModuleReader(GeneratedReader& reader) : reader_(reader) {}

  void Read(const Command& command) {
    if (command.name != "if") return ReadStatement(command, "true");
    for (const Command& clause : command.body) {
      if (clause.body.size() != 1) continue;
      const Command& statement = clause.body[0];
      if (statement.name == "set") {
        ReadPlatformPart(clause, statement);
      } else {
        ReadStatement(statement, clause.name == "else" ? "true" : ConditionOf(clause));
      }
    }
  }

 private:
  // The module brackets all that needs it, so its conditions translate word by word.
  std::string ConditionOf(const Command& clause) const {
    std::string text;
    for (const cmake::Word& word : clause.words) {
      if (word.text == "_tfconfig_os" || word.text == "_tfconfig_cpu" || word.text == "STREQUAL")
        continue;
      const auto feature = features_.find(std::string(word.text));
      const bool is_quoted = word.kind == cmake::Word::Kind::kQuoted;
      if (!text.empty() && text.back() != '(' && word.text != ")") text += ' ';
      text += is_quoted ? std::string(word.text)
                        : (feature != features_.end() ? feature->second
                                                      : absl::AsciiStrToLower(word.text));
    }
    return text;
  }

  void ReadStatement(const Command& command, const std::string& condition) {
    const std::vector<cmake::Word>& words = command.words;
    if (command.name == "_tfconfig_option" && words.size() >= 4) {
      DraftFeature& feature = reader_.Feature(words[0].text);
      features_[feature.names.cmake = TextOf(words[1])] = feature.name;
      feature.names.c_macro = TextOf(words[2]);
      if (TextOf(words[3]) != feature.name) feature.help = TextOf(words[3]);
    } else if (command.name == "_tfconfig_resolve" && words.size() >= 3 &&
               features_.contains(TextOf(words[0]))) {
      if (words.size() > 3) reader_.AddLimit(TextOf(words[3]));
      if (words[1].text == "ON")
        reader_.Feature(features_[TextOf(words[0])]).default_on = condition;
    } else if (command.name == "string" && words.size() == 5 &&
               words[1].text == "_tfconfig_errors") {
      reader_.AddRule(absl::StrCat("not (", condition, ")"), TextOf(words[3]));
    } else if (command.name == "_tfconfig_finish" && !words.empty()) {
      const std::string title = TextOf(words[0]);
      if (string_view name = title; absl::ConsumePrefix(&name, "Features of "))
        reader_.draft.project = std::string(name);
      reader_.has_conditions = true;
    }
  }

  void ReadPlatformPart(const Command& clause, const Command& set) {
    if (clause.words.size() != 3 || set.words.size() != 2) return;
    const bool is_os = set.words[0].text == "_tfconfig_os";
    if (!is_os && set.words[0].text != "_tfconfig_cpu") return;
    const std::string name = TextOf(set.words[1]);
    const std::vector<std::string> spellings = absl::StrSplit(
        absl::StrReplaceAll(clause.words[2].text, {{"^(", ""}, {")$", ""}, {"[.]", "."}}), '|');
    std::vector<PlatformPart>& parts = is_os ? reader_.table.systems : reader_.table.cpus;
    const std::optional<int> known = FindPart(parts, name);
    if (known && parts[*known].cmake_names == spellings) return;
    reader_.draft.platforms[name].cmake_names = spellings;
    if (known) return;
    reader_.draft.platforms[name].kind = is_os ? "os" : "cpu";
    parts.push_back({.name = name,
                     .constraints = {absl::StrCat("@platforms//", is_os ? "os:" : "cpu:", name)}});
  }

  GeneratedReader& reader_;
  std::map<std::string, std::string> features_;  // By CMake option.
};

}  // namespace

void ReadGeneratedCmake(const SourceFile& file, GeneratedReader& reader, Diagnostics& diagnostics) {
  const cmake::Script script = cmake::Parse(file);
  if (script.error)
    diagnostics.Error("syntax-error", script.error->at, script.error->message, script.error->help);
  GeneratedText generated;
  ModuleReader module(reader);
  // A region may lie inside a block of the file's own.
  const auto visit = [&](const auto& self, const std::vector<Command>& commands) -> void {
    for (const Command& command : commands) {
      generated.Holds(file, command.offset) ? module.Read(command) : self(self, command.body);
    }
  };
  visit(visit, script.commands);
}

}  // namespace tfconfig::importer
