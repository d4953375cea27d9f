#ifdef _WIN32

#include "engine/host/windows.h"
// After windows.h, which it needs.
#include <shellapi.h>

#include <array>

#include "cli/console.h"

namespace tfconfig {
namespace {

HANDLE HandleOf(std::FILE* stream) {
  if (stream == stdin) return GetStdHandle(STD_INPUT_HANDLE);
  return GetStdHandle(stream == stdout ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
}

}  // namespace

// main() gets them in the system's code page, which lacks most characters.
std::vector<std::string> WordsOfCommandLine(int /*argc*/, char** /*argv*/) {
  int count = 0;
  wchar_t** const wide = CommandLineToArgvW(GetCommandLineW(), &count);
  std::vector<std::string> words;
  for (int i = 1; i < count; ++i) words.push_back(Narrow(wide[i]));
  LocalFree(static_cast<void*>(wide));
  return words;
}

// _isatty would also take NUL for one.
bool IsTerminal(std::FILE* stream) {
  DWORD mode = 0;
  return GetConsoleMode(HandleOf(stream), &mode);
}

bool EnableColour(std::FILE* stream) {
  DWORD mode = 0;
  return GetConsoleMode(HandleOf(stream), &mode) &&
         SetConsoleMode(HandleOf(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

bool WriteToStream(std::FILE* stream, string_view text) {
  DWORD written = 0;
  if (text.empty()) return true;
  if (!IsTerminal(stream)) {
    return WriteFile(HandleOf(stream), text.data(), static_cast<DWORD>(text.size()), &written,
                     nullptr);
  }
  const std::wstring wide = Wide(text);
  return WriteConsoleW(HandleOf(stream), wide.data(), static_cast<DWORD>(wide.size()), &written,
                       nullptr);
}

std::optional<std::string> ReadTypedLine() {
  constexpr wchar_t kControlZ = 0x1a;
  std::wstring line;
  while (!line.ends_with(L'\n')) {
    std::array<wchar_t, 1024> block{};
    DWORD count = 0;
    SetLastError(ERROR_SUCCESS);
    ReadConsoleW(HandleOf(stdin), block.data(), block.size(), &count, nullptr);
    // Ctrl-C ends the read before it ends the process. That must not pass for an answer.
    if (count == 0 && GetLastError() == ERROR_OPERATION_ABORTED) ExitProcess(STATUS_CONTROL_C_EXIT);
    if (count == 0) return std::nullopt;
    line.append(block.data(), count);
  }
  if (line.starts_with(kControlZ)) return std::nullopt;
  return Narrow(line.substr(0, line.find_first_of(L"\r\n")));
}

}  // namespace tfconfig

#endif
