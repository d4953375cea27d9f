// The commands that define C macros.
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "engine/base/words.h"
#include "engine/cmake/interpreter.h"

namespace tfconfig::cmake {
namespace {

// `expression` is the inside of a $<...> that holds no other.
std::string GeneratorValue(string_view expression) {
  const std::pair<string_view, string_view> parts =
      absl::StrSplit(expression, absl::MaxSplits(':', 1));
  const auto& [test, rest] = parts;
  const std::vector<std::string> operands = absl::StrSplit(rest, ',');
  const auto digit = [](bool truth) { return truth ? "1" : "0"; };
  if (test == "0") return "";
  // A macro that is there only for some language or configuration still counts.
  if (test == "1" || test == "BUILD_INTERFACE" || !IsKnown(test)) return std::string(rest);
  if (test == "AND" && std::ranges::count(operands, "0") > 0) return "0";
  if (test == "OR" && std::ranges::count(operands, "1") > 0) return "1";
  if (!IsKnown(rest)) return UnknownText("a generator expression");
  if (test == "BOOL") return digit(AsConstant(rest).value_or(true));
  if (test == "NOT") return digit(rest == "0");
  if (test == "AND" || test == "OR") return digit(test == "AND");
  if (test == "STREQUAL" && operands.size() == 2) return digit(operands[0] == operands[1]);
  if (test == "IF" && operands.size() == 3) return operands[operands[0] == "1" ? 1 : 2];
  return UnknownText("a generator expression");
}

std::string WithoutGenerators(std::string text) {
  for (size_t start = 0; (start = text.rfind("$<")) != std::string::npos;) {
    const size_t end = std::min(text.find('>', start), text.size());
    text.replace(start, end + 1 - start, GeneratorValue(text.substr(start + 2, end - start - 2)));
  }
  return text;
}

}  // namespace

void Interpreter::AddMacro(const Command& command, string_view definition, Fact when) {
  const string_view name = definition.substr(0, definition.find('='));
  const bool is_written_here =
      call_sites_.empty() || Mentions(command.file->Line(command.location().line), name);
  AddDefinition(project_.macros, definition, variables_.guard & when,
                (is_written_here ? command : *call_sites_.back()).location());
}

void Interpreter::AddDefinitions(const Command& command, Arguments arguments) {
  if (command.name == "target_compile_definitions" && !arguments.empty())
    arguments = arguments.subspan(1);
  for (const Item& item : Joined(arguments)) {
    if (item.text == "PUBLIC" || item.text == "PRIVATE" || item.text == "INTERFACE") continue;
    for (const Item& one : Split(Plain(WithoutGenerators(item.text))))
      AddMacro(command, absl::StripPrefix(one.text, "-D"), item.when);
  }
}

void Interpreter::AddFlags(const Command& command, Arguments arguments) {
  for (const Item& item : Joined(arguments)) {
    const std::string flags = WithoutGenerators(item.text);
    for (string_view flag : absl::StrSplit(flags, absl::ByAnyChar(" ;"))) {
      if (absl::ConsumePrefix(&flag, "-D") || absl::ConsumePrefix(&flag, "/D"))
        AddMacro(command, flag, item.when);
    }
  }
}

void Interpreter::ConfigureFile(const Command& /*command*/, Arguments arguments) {
  const std::optional<std::string> path =
      arguments.empty() ? std::nullopt : PathOf(arguments[0].text());
  if (!path) return;
  const auto [entry, is_new] = project_.files.try_emplace(*path);
  if (is_new)
    entry->second = &project_.sources.Add(*path, host_.Read(Absolute(*path)).value_or(""));
  const SourceFile& file = *entry->second;
  for (const string_view line : absl::StrSplit(WithoutBom(file.text()), '\n')) {
    std::vector<std::string> words;
    ForEachIdentifier(line, [&](string_view word) { words.emplace_back(word); });
    const Command site{.file = &file,
                       .offset = static_cast<size_t>(line.data() - file.text().data())};
    const auto define = [&](const Value& value, bool is_zero_if_off) {
      AddMacro(site, words[1], variables_.TruthOf(value));
      if (is_zero_if_off) AddMacro(site, words[1] + "=0", !variables_.TruthOf(value));
    };
    if (words.size() > 1 && words[0].starts_with("cmakedefine") &&
        variables_.Find(words[1]) != nullptr)
      define(variables_.Read(words[1]), words[0] == "cmakedefine01");
    for (size_t i = 0; i < words.size(); ++i) {
      if (!absl::StrContains(line, absl::StrCat("@", words[i], "@")) &&
          !absl::StrContains(line, absl::StrCat("${", words[i], "}")))
        continue;
      const Value value = variables_.Read(words[i]);
      if (i == 2 && words[0] == "define") define(value, true);
    }
  }
}

}  // namespace tfconfig::cmake
