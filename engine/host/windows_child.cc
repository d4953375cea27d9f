// Child processes on Windows.
#ifdef _WIN32

#include <algorithm>
#include <array>
#include <atomic>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "engine/base/caps.h"
#include "engine/base/path.h"
#include "engine/base/quoting.h"
#include "engine/host/windows.h"

namespace tfconfig {
namespace {

// A process can neither start from a long path nor in one, but most have a short name too.
std::string ForProcess(const std::string& path) {
  constexpr size_t kLongestFolder = MAX_PATH - 2;
  const std::wstring full = LongForm(path);
  const std::wstring abridged =
      Wide(path).size() <= kLongestFolder ? std::wstring() : Filled([&](wchar_t* text, DWORD size) {
        return GetShortPathNameW(full.c_str(), text, size);
      });
  std::string plain = PlainForm(abridged.empty() ? full : abridged);
  std::ranges::replace(plain, '/', '\\');
  return plain;
}

struct CommandLine {
  std::wstring program;
  std::wstring text;
};

absl::StatusOr<CommandLine> CommandLineOf(std::vector<std::string> arguments) {
  const std::string program = std::exchange(arguments[0], ForProcess(arguments[0]));
  // cmd.exe would also end a bare path at a comma, a semicolon or an equals sign.
  std::string text = absl::StrCat("\"", arguments[0], "\"");
  for (size_t i = 1; i < arguments.size(); ++i)
    absl::StrAppend(&text, " ", WindowsWord(arguments[i]));
  if (absl::EndsWithIgnoreCase(program, ".exe")) {
    const std::wstring plain = Wide(arguments[0]);
    return CommandLine{plain.size() < MAX_PATH ? plain : LongForm(program), Wide(text)};
  }
  // cmd.exe would read these characters as commands, even between quotes.
  if (std::ranges::any_of(arguments, [](const std::string& argument) {
        return argument.find_first_of("\"%\r\n") != std::string::npos;
      })) {
    return absl::UnknownError("it is a batch file, which cannot take these arguments");
  }
  return CommandLine{Filled(GetSystemDirectoryW) + L"\\cmd.exe",
                     Wide(absl::StrCat("cmd.exe /d /v:off /s /c \"", text, "\""))};
}

HANDLE OpenForChild(const std::wstring& path, DWORD creation, DWORD flags) {
  SECURITY_ATTRIBUTES inherited{sizeof(inherited), nullptr, TRUE};
  return CreateFileW(path.c_str(), GENERIC_READ | GENERIC_WRITE, kShareAll, &inherited, creation,
                     flags, nullptr);
}

// Unlike a pipe, a file cannot fill up, or be held open by a server that the child starts.
HANDLE NewScratchFile() {
  static std::atomic<int> count = 0;
  const std::string folder =
      PlainForm(Filled([](wchar_t* text, DWORD size) { return GetTempPathW(size, text); }));
  const std::string name =
      absl::StrCat("tfconfig-", GetCurrentProcessId(), "-", GetTickCount64(), "-", ++count);
  return OpenForChild(LongForm(JoinPath(folder, name)), CREATE_NEW,
                      FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE);
}

// It starts suspended, and inherits the three streams alone: a server that it starts must keep
// neither our sockets nor our own output open.
absl::StatusOr<PROCESS_INFORMATION> Start(const Invocation& invocation,
                                          std::array<HANDLE, 3> streams) {
  absl::StatusOr<CommandLine> command = CommandLineOf(invocation.arguments);
  if (!command.ok()) return command.status();
  const std::wstring directory =
      invocation.directory.empty() ? std::wstring() : Wide(ForProcess(invocation.directory));

  SIZE_T size = 0;
  InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
  std::vector<char> storage(size);
  STARTUPINFOEXW start{
      .StartupInfo = {.cb = sizeof(start),
                      .dwFlags = STARTF_USESTDHANDLES,
                      .hStdInput = streams[0],
                      .hStdOutput = streams[1],
                      .hStdError = streams[2]},
      .lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(storage.data())};
  if (!InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &size)) return LastError();
  PROCESS_INFORMATION started{};
  const bool has_started =
      UpdateProcThreadAttribute(start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                static_cast<void*>(streams.data()), sizeof(streams), nullptr,
                                nullptr) &&
      CreateProcessW(command->program.c_str(), command->text.data(), nullptr, nullptr, TRUE,
                     CREATE_SUSPENDED | EXTENDED_STARTUPINFO_PRESENT, nullptr,
                     directory.empty() ? nullptr : directory.c_str(), &start.StartupInfo, &started);
  absl::Status status = has_started ? absl::OkStatus() : LastError();
  DeleteProcThreadAttributeList(start.lpAttributeList);
  if (!status.ok()) return status;
  return started;
}

}  // namespace

absl::StatusOr<ProgramOutput> SystemHost::Run(const Invocation& invocation) const {
  const Handle in(OpenForChild(L"NUL", OPEN_EXISTING, 0));
  const Handle job(CreateJobObjectW(nullptr, nullptr));  // So that what it starts stops with it.
  const Handle out(NewScratchFile());
  const Handle err(NewScratchFile());
  if (!out.is_open() || !err.is_open()) {
    return absl::UnknownError(
        absl::StrCat("cannot make a temporary file: ", LastError().message()));
  }
  const absl::StatusOr<PROCESS_INFORMATION> started =
      Start(invocation, {in.get(), out.get(), err.get()});
  if (!started.ok()) return started.status();
  const Handle process(started->hProcess);
  const Handle thread(started->hThread);
  AssignProcessToJobObject(job.get(), process.get());
  ResumeThread(thread.get());

  const auto deadline = std::chrono::steady_clock::now() + invocation.time_limit;
  for (bool has_ended = false; !has_ended;) {
    constexpr DWORD kMillisecondsBetweenLooks = 20;
    has_ended = WaitForSingleObject(process.get(), kMillisecondsBetweenLooks) != WAIT_TIMEOUT;
    absl::Status verdict = JudgeChild(invocation, SizeOf(out) + SizeOf(err),
                                      !has_ended && std::chrono::steady_clock::now() > deadline);
    if (!verdict.ok()) {
      TerminateJobObject(job.get(), 1);
      return verdict;
    }
  }
  DWORD exit_code = 0;
  GetExitCodeProcess(process.get(), &exit_code);
  absl::StatusOr<std::string> printed = ReadFromStart(out, caps::kPrintedBytes);
  if (!printed.ok()) return printed.status();
  return ProgramOutput{static_cast<int>(exit_code), *std::move(printed),
                       ReadFromStart(err, caps::kPrintedBytes).value_or("")};
}

}  // namespace tfconfig

#endif
