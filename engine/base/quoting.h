// One routine for each language, so that a user's text stays text. The text is one line: the
// catalogue's loader has refused control characters.
#pragma once

#include <string>
#include <vector>

#include "engine/base/text.h"

namespace tfconfig {

// One argument in a bazelrc, in quotes only if it needs them.
std::string RcArgument(string_view text);

// A string literal of Starlark, Python or JSON.
std::string StringLiteral(string_view text);

std::string CmakeString(string_view text);

// One word for a POSIX shell, in quotes only if it needs them.
std::string ShellWord(string_view text);
std::string ShellWords(const std::vector<std::string>& words);

// One word as the C runtime of Windows splits a command line, in quotes only if that or cmd.exe
// needs them.
std::string WindowsWord(string_view text);

// Plain text inside a Markdown table.
std::string MarkdownText(string_view text);

}  // namespace tfconfig
