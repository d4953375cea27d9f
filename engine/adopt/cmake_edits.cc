#include "engine/adopt/cmake_edits.h"

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "engine/base/quoting.h"
#include "engine/base/words.h"

namespace tfconfig::adopt {
namespace {

using cmake::Command;

// A clause has no closing command of its own.
size_t EndOf(const Command& command) {
  if (command.closing.file != nullptr) return command.closing.end;
  return command.body.empty() ? command.at.end : EndOf(command.body.back());
}

Cut CutOf(const Command& command) {
  const SourceFile& file = *command.at.file;
  std::vector<Span> words = Mapped(command.words, &cmake::Word::at);
  cmake::ForEachCommand(command.body, [&](const Command& inner) {
    Append(words, Mapped(inner.words, &cmake::Word::at));
  });
  Span lines(&file, StartOfLine(file, command.at.begin), EndOfLine(file, EndOf(command)));
  // A bracket comment may reach into the first line, or out of the last.
  if (!absl::StripAsciiWhitespace(TextOf({&file, lines.begin, command.at.begin})).empty())
    lines.begin = command.at.begin;
  const string_view rest = absl::StripAsciiWhitespace(TextOf({&file, EndOf(command), lines.end}));
  if (rest.substr(0, 2) == "#[") lines.end = EndOf(command);
  return {lines, CommentsIn(lines, words)};
}

// In the letter case of the file's first command, and with its space.
std::string IncludeLine(const NewInclude& include) {
  const string_view first =
      include.script->commands.empty() ? "(" : TextOf(include.script->commands[0].at);
  const string_view name = first.substr(0, first.find('('));
  const bool is_capital = !name.empty() && name == absl::AsciiStrToUpper(name);
  return absl::StrCat(is_capital ? "INCLUDE" : "include",
                      !name.empty() && name.back() == ' ' ? " (" : "(",
                      IsWord(include.path, "-./") ? include.path : CmakeString(include.path), ")");
}

class CmakeEditor {
 public:
  CmakeEditor(const CmakeRemoval& removal, const Taken& taken, FileEdits& edits)
      : removal_(removal), taken_(taken), edits_(edits) {}

  void Visit(const std::vector<Command>& commands, bool is_block) {
    const bool is_emptied = is_block && std::ranges::all_of(commands, [&](const Command& one) {
                              return removal_.Removes(one);
                            });
    for (const Command& command : commands) {
      if (removal_.Removes(command)) {
        Cut& cut = cuts.emplace_back(CutOf(command));
        cut.names = removal_.OptionsOf(command);
        cut.needs_pointer = is_emptied;
        cut_of[&command] = cuts.size() - 1;
      } else if (command.name == "mark_as_advanced") {
        DropWords(command);
      } else {
        Visit(command.body, true);
      }
    }
  }

  std::vector<Cut> cuts;
  std::map<const Command*, size_t> cut_of;

 private:
  // It names options that stay, too.
  void DropWords(const Command& command) {
    const std::vector<cmake::Word>& words = command.words;
    const auto is_taken = [&](const cmake::Word& word) {
      return taken_.options.contains(std::string(word.text));
    };
    const size_t first_kept = std::ranges::find_if_not(words, is_taken) - words.begin();
    for (size_t i = 0; i < words.size() && first_kept < words.size(); ++i) {
      if (!is_taken(words[i])) continue;
      const Span& at = words[i].at;
      const Span span = i < first_kept ? Span(at.file, at.begin, words[i + 1].at.begin)
                                       : Span(at.file, words[i - 1].at.end, at.end);
      if (TextOf(span).find('#') == string_view::npos) edits_.Replace(span, "");
    }
  }

  const CmakeRemoval& removal_;
  const Taken& taken_;
  FileEdits& edits_;
};

void AddInclude(const NewInclude& include, CmakeEditor& editor, FileEdits& edits) {
  const std::vector<Command>& commands = include.script->commands;
  const std::string line = IncludeLine(include);
  for (const size_t index : {include.before, include.before - 1}) {
    if (index >= commands.size() || !editor.cut_of.contains(&commands[index])) continue;
    editor.cuts[editor.cut_of[&commands[index]]].replacement = line;
    return;
  }
  if (include.before > 0) {
    const Command& last = commands[include.before - 1];
    const Span end = CutOf(last).at;
    const bool ends_line = end.end == EndOfLine(*include.file, EndOf(last));
    if (ends_line)
      return edits.InsertAfter({include.file, last.at.begin, EndOf(last)}, line + "\n");
    return edits.Replace({include.file, end.end, end.end}, "\n" + line);
  }
  const size_t start = StartOfLine(*include.file, 0);
  edits.Replace({include.file, start, start}, line + "\n");
}

}  // namespace

FileEdits EditCmakeFiles(const cmake::Project& project, const CmakeRemoval& removal,
                         const Taken& taken, const std::optional<NewInclude>& include,
                         string_view catalogue) {
  FileEdits edits;
  for (const auto& [path, script] : project.scripts) {
    CmakeEditor editor(removal, taken, edits);
    editor.Visit(script.commands, false);
    if (include && include->script == &script) AddInclude(*include, editor, edits);
    edits.Remove(std::move(editor.cuts), catalogue);
  }
  return edits;
}

}  // namespace tfconfig::adopt
