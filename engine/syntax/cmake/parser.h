// Parses the CMake language into commands, with each block inside the command that opens it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/base/place.h"

namespace tfconfig::cmake {

struct Word {
  enum class Kind { kUnquoted, kQuoted, kBracket };

  Kind kind = Kind::kUnquoted;
  string_view text;  // Without its delimiters, but with its escapes. A parenthesis is a word.
  Span at;
};

struct Command {
  std::string name;  // In lower case.
  std::vector<Word> words;
  Span at;  // From its name to its closing parenthesis.
  // Of a loop, a function, a macro or a block. That of if() is its clauses: a command named "if",
  // "elseif" or "else" for each, with a body of its own.
  std::vector<Command> body;

  Span closing;  // The command that ends the block, such as endif().
};

// It comes with text that is pasted from a web page, and CMake takes it as a letter.
inline constexpr string_view kNoBreakSpace = "\xC2\xA0";

// It points into the file.
struct Script {
  std::vector<Command> commands;
  std::optional<Remark> error;  // If set, there are no commands.
  size_t size = 0;              // The commands and words that were read.
};

Script Parse(const SourceFile& file);

// Visits all but the clause-holding if() itself, in the order of the file.
template <typename Visitor>
void ForEachCommand(const std::vector<Command>& commands, const Visitor& visit) {
  for (const Command& command : commands) {
    if (command.name != "if" || !command.words.empty()) visit(command);
    ForEachCommand(command.body, visit);
  }
}

}  // namespace tfconfig::cmake
