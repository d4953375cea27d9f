#ifdef _WIN32

#include "engine/host/windows.h"
// After windows.h, which it needs.
#include <io.h>
#include <shlwapi.h>

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "engine/host/programs.h"
#include "engine/host/terminal.h"

namespace tfconfig {
namespace {

constexpr DWORD kShareAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

class HeldMutex : public Handle {
 public:
  using Handle::Handle;
  ~HeldMutex() override { ReleaseMutex(get()); }
};

class WindowsHost : public SystemHost {
 public:
  using SystemHost::SystemHost;

  Machine Describe() const override {
    return {"Windows", Environment("PROCESSOR_ARCHITECTURE").value_or("")};
  }

  std::optional<std::string> Environment(const std::string& name) const override {
    const wchar_t* value = _wgetenv(Wide(name).c_str());
    return value == nullptr ? std::nullopt : std::optional(Narrow(value));
  }

  std::vector<std::string> EnvironmentNames() const override {
    std::vector<std::string> names;
    wchar_t* const block = GetEnvironmentStringsW();
    for (const wchar_t* entry = block; *entry != 0; entry += wcslen(entry) + 1) {
      names.push_back(Narrow({entry, wcscspn(entry, L"=")}));
    }
    FreeEnvironmentStringsW(block);
    std::ranges::sort(names);
    return names;
  }

  bool IsProgram(const std::string& path) const override {
    const auto has = [&](const char* ending) { return absl::EndsWithIgnoreCase(path, ending); };
    return KindOf(path) == FileKind::kFile && (has(".exe") || has(".bat") || has(".cmd"));
  }

  // A folder cannot be locked here, so a mutex is named after it.
  absl::StatusOr<std::unique_ptr<Lock>> LockDirectory(const std::string& directory) override {
    const size_t hash = std::hash<std::string>()(absl::AsciiStrToLower(directory));
    const std::wstring name = L"Global\\tfconfig-" + std::to_wstring(hash);
    auto mutex = std::make_unique<HeldMutex>(CreateMutexW(nullptr, FALSE, name.c_str()));
    if (!mutex->is_open()) return LastError();
    DWORD result = WaitForSingleObject(mutex->get(), 0);
    if (result == WAIT_TIMEOUT) {
      AnnounceWait(directory);
      result = WaitForSingleObject(mutex->get(), INFINITE);
    }
    if (result == WAIT_FAILED) return LastError();
    return std::unique_ptr<Lock>(std::move(mutex));
  }

 private:
  absl::StatusOr<std::string> ReadUpTo(const std::string& path, int64_t most) const override {
    if (KindOf(path) == FileKind::kDirectory) return absl::UnknownError("it is a folder");
    const Handle file(CreateFileW(Wide(path).c_str(), GENERIC_READ, kShareAll, nullptr,
                                  OPEN_EXISTING, FILE_ATTRIBUTE_NORMAL, nullptr));
    return file.is_open() ? ReadWhole(file, most) : LastError();
  }

  // A new file takes its permissions from its folder.
  absl::Status WriteNew(const std::string& path, string_view text,
                        const std::string& /*model*/) const override {
    const Handle file(CreateFileW(Wide(path).c_str(), GENERIC_WRITE, 0, nullptr, CREATE_NEW,
                                  FILE_ATTRIBUTE_NORMAL, nullptr));
    DWORD written = 0;
    const bool is_done =
        file.is_open() &&
        WriteFile(file.get(), text.data(), static_cast<DWORD>(text.size()), &written, nullptr) &&
        FlushFileBuffers(file.get());
    return is_done ? absl::OkStatus() : LastError();
  }
};

}  // namespace

absl::StatusOr<std::string> ReadWhole(const Handle& file, int64_t most) {
  LARGE_INTEGER size{};
  if (!GetFileSizeEx(file.get(), &size)) return LastError();
  if (size.QuadPart > most) return TooLarge(most);
  std::string text(size.QuadPart, '\0');
  DWORD count = 0;
  SetFilePointer(file.get(), 0, nullptr, FILE_BEGIN);
  if (!ReadFile(file.get(), text.data(), static_cast<DWORD>(text.size()), &count, nullptr)) {
    return LastError();
  }
  text.resize(count);
  return text;
}

// The system's own matching has no [].
bool MatchesWildcards(const std::string& pattern, const std::string& name) {
  return absl::StartsWith(name, ".") == absl::StartsWith(pattern, ".") &&
         PathMatchSpecW(Wide(name).c_str(), Wide(pattern).c_str());
}

// _isatty would also take NUL for one.
bool IsTerminal(std::FILE* stream) {
  DWORD mode = 0;
  return GetConsoleMode(reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream))), &mode);
}

std::unique_ptr<Host> MakeSystemHost(WaitNotice on_wait) {
  return std::make_unique<WindowsHost>(std::move(on_wait));
}

}  // namespace tfconfig

#endif
