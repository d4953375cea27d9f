// This process's arguments and standard streams, as UTF-8 on every system.
#pragma once

#include <cstdio>
#include <optional>
#include <string>
#include <vector>

#include "engine/base/text.h"

namespace tfconfig {

// Without the program's name.
std::vector<std::string> WordsOfCommandLine(int argc, char** argv);

// Whether a person is at the other end.
bool IsTerminal(std::FILE* stream);

// Makes a terminal show the codes for colour as colours. False for any other stream.
bool EnableColour(std::FILE* stream);

// A file or a pipe gets the bytes as they are. False if the stream has failed.
bool WriteToStream(std::FILE* stream, string_view text);

// The next line that is typed at the terminal. Empty at the end of its input.
std::optional<std::string> ReadTypedLine();

}  // namespace tfconfig
