// The system's own calls throughout: MinGW's std::filesystem knows neither junctions nor long
// paths.
#ifdef _WIN32

#include <algorithm>
#include <chrono>
#include <thread>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "engine/base/path.h"
#include "engine/host/windows.h"

namespace tfconfig {
namespace {

constexpr DWORD kKeptAttributes = FILE_ATTRIBUTE_READONLY | FILE_ATTRIBUTE_HIDDEN;

// A folder too. It follows links, and keeps no other program out.
HANDLE Open(const std::string& path, DWORD access) {
  return CreateFileW(LongForm(path).c_str(), access, kShareAll, nullptr, OPEN_EXISTING,
                     FILE_FLAG_BACKUP_SEMANTICS, nullptr);
}

// Virus scanners, indexers and other readers hold a file for a moment, and it is then refused.
template <typename Attempt>
absl::Status Patiently(Attempt attempt) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(2);
  while (!attempt()) {
    const DWORD code = GetLastError();
    if ((code != ERROR_SHARING_VIOLATION && code != ERROR_ACCESS_DENIED) ||
        std::chrono::steady_clock::now() > deadline) {
      SetLastError(code);
      return LastError();
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return absl::OkStatus();
}

// Windows neither replaces nor deletes a read-only file.
template <typename Attempt>
absl::Status DespiteReadOnly(const std::wstring& file, Attempt attempt) {
  const DWORD before = GetFileAttributesW(file.c_str());
  const bool is_read_only =
      before != INVALID_FILE_ATTRIBUTES && (before & FILE_ATTRIBUTE_READONLY) != 0;
  if (is_read_only) SetFileAttributesW(file.c_str(), before & ~FILE_ATTRIBUTE_READONLY);
  absl::Status status = Patiently(attempt);
  if (is_read_only && !status.ok()) SetFileAttributesW(file.c_str(), before);
  return status;
}

// OneDrive's files are reparse points too, but lead nowhere else. Wine gives its links no tag.
bool IsLink(const WIN32_FIND_DATAW& entry) {
  return (entry.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 &&
         (entry.dwReserved0 == 0 || IsReparseTagNameSurrogate(entry.dwReserved0));
}

// What the folder's listing says of one path.
std::optional<WIN32_FIND_DATAW> EntryOf(const std::string& path) {
  if (path.find_first_of("*?<>\"") != std::string::npos) return std::nullopt;  // Wildcards.
  WIN32_FIND_DATAW entry{};
  HANDLE search = FindFirstFileW(LongForm(path).c_str(), &entry);
  if (search == INVALID_HANDLE_VALUE) return std::nullopt;
  FindClose(search);
  return entry;
}

FileKind KindOfAttributes(DWORD attributes) {
  if (attributes == INVALID_FILE_ATTRIBUTES) return FileKind::kMissing;
  return (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? FileKind::kDirectory : FileKind::kFile;
}

// As far as it can be: some file systems have no permissions.
void CopyPermissions(const std::wstring& from, const std::wstring& to) {
  DWORD size = 0;
  GetFileSecurityW(from.c_str(), DACL_SECURITY_INFORMATION, nullptr, 0, &size);
  std::vector<char> rights(size);
  if (GetFileSecurityW(from.c_str(), DACL_SECURITY_INFORMATION, rights.data(), size, &size)) {
    SetFileSecurityW(to.c_str(), DACL_SECURITY_INFORMATION, rights.data());
  }
}

class HeldMutex : public Handle {
 public:
  using Handle::Handle;
  ~HeldMutex() override { ReleaseMutex(get()); }
};

class WindowsHost : public SystemHost {
 public:
  using SystemHost::SystemHost;

  Machine Describe() const override {
    SYSTEM_INFO system{};
    GetNativeSystemInfo(&system);
    return {"Windows",
            system.wProcessorArchitecture == PROCESSOR_ARCHITECTURE_ARM64 ? "ARM64" : "AMD64"};
  }

  std::string CurrentDirectory() const override {
    return PlainForm(
        Filled([](wchar_t* text, DWORD size) { return GetCurrentDirectoryW(size, text); }));
  }

  std::optional<std::string> Environment(const std::string& name) const override {
    const std::wstring wide = Wide(name);
    if (GetEnvironmentVariableW(wide.c_str(), nullptr, 0) == 0) return std::nullopt;
    return Narrow(Filled([&](wchar_t* text, DWORD size) {
      return GetEnvironmentVariableW(wide.c_str(), text, size);
    }));
  }

  // In capitals, as their case does not count.
  std::vector<std::string> EnvironmentNames() const override {
    std::vector<std::string> names;
    wchar_t* const block = GetEnvironmentStringsW();
    for (const wchar_t* entry = block; *entry != 0; entry += wcslen(entry) + 1) {
      names.push_back(absl::AsciiStrToUpper(Narrow({entry, wcscspn(entry, L"=")})));
    }
    FreeEnvironmentStringsW(block);
    std::ranges::sort(names);
    return names;
  }

  FileKind KindOf(const std::string& path) const override {
    const DWORD attributes = GetFileAttributesW(LongForm(path).c_str());
    const bool leads_nowhere = (attributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 &&
                               attributes != INVALID_FILE_ATTRIBUTES &&
                               !Handle(Open(path, 0)).is_open() && LinkTarget(path);
    return leads_nowhere ? FileKind::kMissing : KindOfAttributes(attributes);
  }

  bool IsProgram(const std::string& path) const override {
    const auto has = [&](const char* ending) { return absl::EndsWithIgnoreCase(path, ending); };
    return (has(".exe") || has(".bat") || has(".cmd")) && KindOf(path) == FileKind::kFile;
  }

  std::optional<std::string> LinkTarget(const std::string& path) const override {
    const std::optional<WIN32_FIND_DATAW> entry = EntryOf(path);
    return entry && IsLink(*entry) ? std::optional(RealPath(path)) : std::nullopt;
  }

  std::string RealPath(const std::string& path) const override {
    const Handle file(Open(path, 0));
    const std::wstring real = Filled([&](wchar_t* text, DWORD size) {
      return GetFinalPathNameByHandleW(file.get(), text, size, 0);
    });
    if (file.is_open() && !real.empty()) return JoinPath(PlainForm(real), "");
    // A backslash in a name from a project's file parts it too.
    const std::string plain = PlainForm(Wide(path));
    const std::string folder = ParentPath(plain);
    return folder == plain ? plain : JoinPath(RealPath(folder), BaseName(plain));
  }

  absl::StatusOr<std::vector<DirectoryEntry>> List(const std::string& directory) const override {
    std::vector<DirectoryEntry> entries;
    std::wstring pattern = LongForm(directory);
    if (pattern.empty()) return entries;
    pattern += pattern.ends_with(L'\\') ? L"*" : L"\\*";
    WIN32_FIND_DATAW entry{};
    HANDLE search = FindFirstFileExW(pattern.c_str(), FindExInfoBasic, &entry,
                                     FindExSearchNameMatch, nullptr, FIND_FIRST_EX_LARGE_FETCH);
    if (search == INVALID_HANDLE_VALUE) {
      absl::Status failure = LastError();
      if (absl::IsNotFound(failure) || KindOf(directory) == FileKind::kFile) return entries;
      return failure;
    }
    for (bool has_more = true; has_more; has_more = FindNextFileW(search, &entry)) {
      std::string name = Narrow(entry.cFileName);
      if (name == "." || name == "..") continue;
      const FileKind kind = IsLink(entry) ? KindOf(JoinPath(directory, name))
                                          : KindOfAttributes(entry.dwFileAttributes);
      entries.push_back({std::move(name), kind, IsLink(entry)});
    }
    absl::Status end = GetLastError() == ERROR_NO_MORE_FILES ? absl::OkStatus() : LastError();
    FindClose(search);
    if (!end.ok()) return end;
    std::ranges::sort(entries, {}, &DirectoryEntry::name);
    return entries;
  }

  std::string ReadStart(const std::string& path, size_t size) const override {
    return ReadFromStart(Handle(Open(path, GENERIC_READ)), static_cast<int64_t>(size)).value_or("");
  }

  absl::Status Link(const std::string& /*target*/, const std::string& /*path*/) override {
    return absl::UnimplementedError("tfconfig makes no links on Windows");
  }

  absl::Status Delete(const std::string& path) override {
    const std::wstring file = LongForm(path);
    const bool is_folder =
        KindOfAttributes(GetFileAttributesW(file.c_str())) == FileKind::kDirectory;
    const absl::Status status = DespiteReadOnly(file, [&] {
      return is_folder ? RemoveDirectoryW(file.c_str()) : DeleteFileW(file.c_str());
    });
    return absl::IsNotFound(status) ? absl::OkStatus() : status;
  }

  // A folder cannot be locked here, so a mutex is named after its number, which no spelling
  // changes.
  absl::StatusOr<std::unique_ptr<Lock>> LockDirectory(const std::string& directory) override {
    const Handle folder(Open(directory, 0));
    BY_HANDLE_FILE_INFORMATION identity{};
    if (!folder.is_open() || !GetFileInformationByHandle(folder.get(), &identity))
      return LastError();
    const std::wstring name =
        Wide(absl::StrCat("Global\\tfconfig-", identity.dwVolumeSerialNumber, "-",
                          identity.nFileIndexHigh, "-", identity.nFileIndexLow));
    // With no more rights than it takes, which an elevated process grants to an ordinary one too.
    auto mutex = std::make_unique<HeldMutex>(
        CreateMutexExW(nullptr, name.c_str(), 0, SYNCHRONIZE | MUTEX_MODIFY_STATE));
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
    HANDLE opened = INVALID_HANDLE_VALUE;
    absl::Status status = Patiently([&] {
      opened = Open(path, GENERIC_READ);
      return opened != INVALID_HANDLE_VALUE;
    });
    if (!status.ok()) return status;
    const Handle file(opened);
    return SizeOf(file) > most ? TooLarge(most) : ReadFromStart(file, most);
  }

  absl::Status WriteNew(const std::string& path, string_view text,
                        const std::string& model) const override {
    const DWORD old = GetFileAttributesW(LongForm(model).c_str());
    const bool has_model = old != INVALID_FILE_ATTRIBUTES;
    const Handle file(CreateFileW(LongForm(path).c_str(), GENERIC_WRITE, 0, nullptr, CREATE_NEW,
                                  FILE_ATTRIBUTE_ARCHIVE | (has_model ? old & kKeptAttributes : 0),
                                  nullptr));
    if (!file.is_open()) return LastError();
    if (has_model) CopyPermissions(LongForm(model), LongForm(path));
    DWORD written = 0;
    const bool is_done =
        WriteFile(file.get(), text.data(), static_cast<DWORD>(text.size()), &written, nullptr) &&
        FlushFileBuffers(file.get());
    return is_done ? absl::OkStatus() : LastError();
  }

  absl::Status MakeFolders(const std::string& path) const override {
    if (KindOf(path) == FileKind::kDirectory) return absl::OkStatus();
    if (ParentPath(path) != path) {
      if (absl::Status above = MakeFolders(ParentPath(path)); !above.ok()) return above;
    }
    return CreateDirectoryW(LongForm(path).c_str(), nullptr) ? absl::OkStatus() : LastError();
  }

  absl::Status AwaitReplaceable(const std::string& path) const override {
    if (LongForm(path).empty()) return absl::UnknownError("Windows keeps that name for a device");
    return Patiently([&] {
      return Handle(Open(path, DELETE)).is_open() || GetLastError() != ERROR_SHARING_VIOLATION;
    });
  }

  absl::Status Rename(const std::string& from, const std::string& to) const override {
    const std::wstring source = LongForm(from);
    const std::wstring target = LongForm(to);
    return DespiteReadOnly(target, [&] {
      return MoveFileExW(source.c_str(), target.c_str(),
                         MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
    });
  }
};

}  // namespace

std::unique_ptr<Host> MakeSystemHost(WaitNotice on_wait) {
  return std::make_unique<WindowsHost>(std::move(on_wait));
}

}  // namespace tfconfig

#endif
