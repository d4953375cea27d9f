#ifndef _WIN32

#include <unistd.h>

#include <iostream>

#include "cli/console.h"

namespace tfconfig {

std::vector<std::string> WordsOfCommandLine(int argc, char** argv) {
  return {argv + 1, argv + argc};
}

bool IsTerminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

bool EnableColour(std::FILE* stream) { return IsTerminal(stream); }

bool WriteToStream(std::FILE* stream, string_view text) {
  std::fwrite(text.data(), 1, text.size(), stream);
  return std::fflush(stream) == 0 && std::ferror(stream) == 0;
}

std::optional<std::string> ReadTypedLine() {
  if (std::string line; std::getline(std::cin, line)) return line;
  return std::nullopt;
}

}  // namespace tfconfig

#endif
