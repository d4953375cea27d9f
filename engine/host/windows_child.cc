// Child processes on Windows.
#ifdef _WIN32

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "engine/base/caps.h"
#include "engine/host/windows.h"

namespace tfconfig {
namespace {

// As the C runtime splits a command line: backslashes are special only before a quote.
void AppendQuoted(std::string* line, const std::string& argument) {
  line->push_back('"');
  size_t backslashes = 0;
  for (const char c : argument) {
    if (c == '"') line->append(backslashes + 1, '\\');
    backslashes = c == '\\' ? backslashes + 1 : 0;
    line->push_back(c);
  }
  line->append(backslashes, '\\').push_back('"');
}

// Windows hands a batch file to cmd.exe, which would read these characters as commands.
bool WouldReachShell(const std::vector<std::string>& arguments) {
  return !absl::EndsWithIgnoreCase(arguments[0], ".exe") &&
         std::ranges::any_of(arguments, [](const std::string& argument) {
           return argument.find_first_of("\"%!\r\n") != std::string::npos;
         });
}

HANDLE OpenForChild(const std::wstring& path, DWORD creation, DWORD flags) {
  SECURITY_ATTRIBUTES inherited{sizeof(inherited), nullptr, TRUE};
  return CreateFileW(path.c_str(), GENERIC_READ | GENERIC_WRITE,
                     FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, &inherited, creation,
                     flags, nullptr);
}

// Unlike a pipe, a file cannot fill up, or be held open by a server that the child starts.
HANDLE NewScratchFile() {
  std::wstring folder(MAX_PATH + 1, 0);
  std::wstring path(MAX_PATH + 1, 0);
  GetTempPathW(MAX_PATH, folder.data());
  GetTempFileNameW(folder.c_str(), L"tfc", 0, path.data());
  return OpenForChild(path, CREATE_ALWAYS, FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE);
}

}  // namespace

absl::StatusOr<ProgramOutput> SystemHost::Run(const Invocation& invocation) const {
  std::vector<std::string> arguments = invocation.arguments;
  if (WouldReachShell(arguments)) {
    return absl::UnknownError("it is a batch file, which cannot take these arguments");
  }
  absl::StrReplaceAll({{"/", "\\"}}, arguments.data());
  std::wstring line = Wide(absl::StrJoin(arguments, " ", AppendQuoted));
  const std::wstring directory = Wide(invocation.directory);

  const Handle in(OpenForChild(L"NUL", OPEN_EXISTING, 0));
  const Handle out(NewScratchFile());
  const Handle err(NewScratchFile());
  const Handle job(CreateJobObjectW(nullptr, nullptr));
  if (!out.is_open() || !err.is_open() || !job.is_open()) return LastError();
  STARTUPINFOW start{.cb = sizeof(start),
                     .dwFlags = STARTF_USESTDHANDLES,
                     .hStdInput = in.get(),
                     .hStdOutput = out.get(),
                     .hStdError = err.get()};
  PROCESS_INFORMATION started{};
  if (!CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE, CREATE_SUSPENDED, nullptr,
                      directory.empty() ? nullptr : directory.c_str(), &start, &started)) {
    return LastError();
  }
  const Handle process(started.hProcess);
  const Handle thread(started.hThread);
  AssignProcessToJobObject(job.get(), process.get());
  ResumeThread(thread.get());
  const auto milliseconds = static_cast<DWORD>(invocation.time_limit.count());
  if (WaitForSingleObject(process.get(), milliseconds) != WAIT_OBJECT_0) {
    TerminateJobObject(job.get(), 1);
    return absl::UnknownError(absl::StrCat("it gave no answer in ", milliseconds / 1000.0, " s"));
  }

  DWORD exit_code = 0;
  GetExitCodeProcess(process.get(), &exit_code);
  absl::StatusOr<std::string> printed = ReadWhole(out, caps::kPrintedBytes);
  if (!printed.ok()) return printed.status();
  return ProgramOutput{static_cast<int>(exit_code), *std::move(printed),
                       ReadWhole(err, caps::kPrintedBytes).value_or("")};
}

}  // namespace tfconfig

#endif
