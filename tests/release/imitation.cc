// A Windows program that stands in for any other. It hands its folder, its path and its arguments
// to wine.py, through files in the folder that IMITATION_MAIL names, and answers as it is told.
#ifdef _WIN32

#include <windows.h>
// After windows.h, which it needs.
#include <shellapi.h>

#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>

namespace {

namespace fs = std::filesystem;

std::string ContentOf(const fs::path& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

void Print(DWORD stream, const std::string& text) {
  DWORD written = 0;
  WriteFile(GetStdHandle(stream), text.data(), text.size(), &written, nullptr);
}

}  // namespace

int main() {  // NOLINT(bugprone-exception-escape): the test then fails.
  const fs::path folder =
      fs::path(_wgetenv(L"IMITATION_MAIL")) /
      (std::to_string(GetCurrentProcessId()) + "-" + std::to_string(GetTickCount64()));
  fs::create_directory(folder);
  std::wstring question = fs::current_path().wstring();
  int count = 0;
  wchar_t** const words = CommandLineToArgvW(GetCommandLineW(), &count);
  for (int i = 0; i < count; ++i) question.append(1, 0).append(words[i]);
  std::ofstream(folder / "draft", std::ios::binary)
      .write(reinterpret_cast<const char*>(question.data()), question.size() * sizeof(wchar_t));
  fs::rename(folder / "draft", folder / "question");

  while (!fs::exists(folder / "code")) Sleep(5);
  Print(STD_OUTPUT_HANDLE, ContentOf(folder / "out"));
  Print(STD_ERROR_HANDLE, ContentOf(folder / "err"));
  return std::stoi(ContentOf(folder / "code"));
}

#endif
