// The commands that define C macros.
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "engine/base/encoding.h"
#include "engine/base/path.h"
#include "engine/base/words.h"
#include "engine/builds/cmake/interpreter.h"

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
  if (test == "AND" && Contains(operands, "0")) return "0";
  if (test == "OR" && Contains(operands, "1")) return "1";
  if (!IsKnown(rest)) return UnknownText("a generator expression");
  if (test == "BOOL") return digit(AsConstant(rest).value_or(true));
  if (test == "NOT") return digit(rest == "0");
  if (test == "AND" || test == "OR") return digit(test == "AND");
  if (test == "STREQUAL" && operands.size() == 2) return digit(operands[0] == operands[1]);
  if (test == "IF" && operands.size() == 3) return operands[operands[0] == "1" ? 1 : 2];
  return UnknownText("a generator expression");
}

std::string WithoutGenerators(string_view text, Budget& budget) {
  std::string plain;
  std::vector<size_t> starts;  // Of the expressions that are open.
  while (!text.empty() || !starts.empty()) {
    if (absl::ConsumePrefix(&text, "$<")) {
      starts.push_back(plain.size());
    } else if (!starts.empty() && (text.empty() || absl::ConsumePrefix(&text, ">"))) {
      const string_view expression = string_view(plain).substr(starts.back());
      budget.Spend(2 + expression.size() / 2);
      plain.replace(starts.back(), expression.size(), GeneratorValue(expression));
      starts.pop_back();
    } else {
      plain += text[0];
      text.remove_prefix(1);
    }
  }
  return plain;
}

// Whether a word of the line stands between @ and @, or in ${}.
bool IsReplaced(string_view line, string_view word, bool is_at_only) {
  const string_view before = line.substr(0, word.data() - line.data());
  const string_view after = line.substr(before.size() + word.size());
  return (absl::EndsWith(before, "@") && absl::StartsWith(after, "@")) ||
         (!is_at_only && absl::EndsWith(before, "${") && absl::StartsWith(after, "}"));
}

}  // namespace

void Interpreter::AddMacro(const Command& command, string_view definition, Fact when,
                           bool is_in_template) {
  const string_view name = definition.substr(0, definition.find('='));
  if (!IsIdentifier(name) || tracing_ != nullptr) return;
  when = diagram_.Blurred(when & variables_.guard);
  // Each option in its condition will be asked whether it owns the macro.
  constexpr size_t kStepsOfAQuestion = 40;
  budget_.Spend(kStepsOfAQuestion * (1 + when.Variables().size()));
  const bool is_written_here =
      call_sites_.empty() || Mentions(TextNear(command.at.location()), name);
  AddDefinition(project_.macros, definition, when,
                (is_written_here ? command : *call_sites_.back()).at.location(), is_in_template);
  CMacro& macro = project_.macros.at(std::string(name));
  macro.is_set = diagram_.Untangled(macro.is_set);
  macro.has_project |= is_project_added_;
  for (auto& value : macro.values) value.second = diagram_.Untangled(value.second);
}

// The arguments without their generator expressions.
Items Interpreter::Definitions(const Command& command, Arguments arguments) {
  if (tracing_ != nullptr) {
    Record(Event::Kind::kAct, command.name, Joined(arguments));
    return {};
  }
  Items items = Joined(arguments);
  for (Item& item : items) {
    if (const std::optional<std::string> cap = CapIn(item.text))
      NoteGap(command, absl::StrCat("any macros in ", *cap, " are missing"));
    budget_.Spend(StepsToScan(item.text));
    item.text = WithoutGenerators(item.text, budget_);
  }
  return items;
}

void Interpreter::AddDefinitions(const Command& command, Arguments arguments) {
  if (command.name == "target_compile_definitions" && !arguments.empty())
    arguments = arguments.subspan(1);
  for (const Item& item : Definitions(command, arguments)) {
    if (item.text == "PUBLIC" || item.text == "PRIVATE" || item.text == "INTERFACE") continue;
    for (const string_view one : absl::StrSplit(item.text, ';')) {
      budget_.Spend(1);
      AddMacro(command, absl::StripPrefix(one, "-D"), item.when, false);
    }
  }
}

void Interpreter::AddFlags(const Command& command, Arguments arguments) {
  for (const Item& item : Definitions(command, arguments)) {
    for (string_view flag : absl::StrSplit(item.text, absl::ByAnyChar(" \t\n;"))) {
      budget_.Spend(1);
      if (absl::ConsumePrefix(&flag, "-D") || absl::ConsumePrefix(&flag, "/D"))
        AddMacro(command, flag, item.when, false);
    }
  }
}

void Interpreter::FillLine(const SourceFile& file, string_view line, HeaderTemplate& filled) {
  budget_.Spend(StepsToScan(line));
  std::vector<string_view> words;
  ForEachIdentifier(line, [&](string_view word) { words.push_back(word); });
  const size_t start = line.data() - file.text().data();
  const Command site{.at = {&file, start, start + line.size()}};
  const auto read = [&](string_view word) {
    const std::string name(word);
    return filled.variables[name] = variables_.Read(name);
  };
  const auto define = [&](const Items& value, bool is_zero_if_off) {
    AddMacro(site, words[1], variables_.TruthOf(value), true);
    if (is_zero_if_off)
      AddMacro(site, absl::StrCat(words[1], "=0"), !variables_.TruthOf(value), true);
  };
  if (words.size() > 1 && absl::StartsWith(words[0], "cmakedefine")) {
    const Items value = read(words[1]);
    if (tracing_ != nullptr)
      Record(Event::Kind::kAct, std::string(words[1]), SwitchText(variables_.TruthOf(value)));
    if (variables_.Knows(std::string(words[1]))) define(value, words[0] == "cmakedefine01");
  }
  for (size_t i = 0; i < words.size(); ++i) {
    if (!IsReplaced(line, words[i], filled.is_at_only)) continue;
    const Items value = read(words[i]);
    // To CMake code all ways to write a truth value are the same, and to other code they are not.
    const bool is_for_cmake = filled.output.ends_with(".cmake");
    if (tracing_ != nullptr)
      Record(Event::Kind::kAct, std::string(words[i]),
             is_for_cmake ? value : variables_.Concatenated(Plain("="), value));
    if (i == 2 && words[0] == "define") define(value, true);
  }
}

void Interpreter::ConfigureFile(const Command& command, Arguments arguments) {
  RecordAct(command, arguments);
  // That only copies it, and it may be any kind of file.
  if (arguments.size() < 2 || Contains(arguments, "COPYONLY", &Argument::text)) return;
  const std::optional<std::string> path = PathOf(arguments[0].text());
  if (!path || host_.KindOf(Absolute(*path)) != FileKind::kFile) return RecordForeign();
  const SourceFile& file = ReadFile(*path);
  budget_.Spend(StepsToCopy(file.text()));
  if (const std::optional<std::string> fault = EncodingFault(file.text()))
    return NoteGap(command, absl::StrCat("the macros of ", *path, " are missing: ", *fault));
  const std::string output = Readable(arguments[1].text());
  HeaderTemplate filled{
      command.at.location(), *path,
      IsAbsolutePath(output) ? RelativePath(JoinPath("/", output), kBuildFolder) : output,
      command.name != "configure_file" || Contains(arguments, "@ONLY", &Argument::text)};
  for (const string_view line : absl::StrSplit(WithoutBom(file.text()), '\n'))
    FillLine(file, line, filled);
  if (IsCSource(filled.output) && IsKnown(arguments[1].text()) && tracing_ == nullptr &&
      !Contains(project_.templates, filled.path, &HeaderTemplate::path))
    project_.templates.push_back(std::move(filled));
}

}  // namespace tfconfig::cmake
