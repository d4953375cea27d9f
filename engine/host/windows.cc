#ifdef _WIN32

#include "engine/host/windows.h"

#include <algorithm>
#include <array>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"

namespace tfconfig {

std::wstring Wide(string_view text) {
  std::wstring wide(text.size(), 0);
  wide.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), static_cast<int>(text.size()),
                                  wide.data(), static_cast<int>(wide.size())));
  return wide;
}

std::string Narrow(std::wstring_view text) {
  constexpr size_t kMostBytesPerUnit = 3;
  std::string bytes(text.size() * kMostBytesPerUnit, 0);
  bytes.resize(WideCharToMultiByte(CP_UTF8, 0, text.data(), static_cast<int>(text.size()),
                                   bytes.data(), static_cast<int>(bytes.size()), nullptr, nullptr));
  return bytes;
}

std::wstring LongForm(const std::string& path) {
  // The long form is taken to the letter, so the system first reads the path as it would any other.
  const std::wstring wide = Wide(path);
  const std::wstring full = Filled([&](wchar_t* text, DWORD size) {
    return GetFullPathNameW(wide.c_str(), size, text, nullptr);
  });
  // A name such as NUL or COM1 would open a device.
  if (full.starts_with(LR"(\\.\)") || full.starts_with(LR"(\\?\)") || full.empty()) return {};
  return full.starts_with(LR"(\\)") ? LR"(\\?\UNC)" + full.substr(1) : LR"(\\?\)" + full;
}

std::string PlainForm(std::wstring_view path) {
  std::string text = Narrow(path);
  std::ranges::replace(text, '\\', '/');
  if (text.starts_with("//?/UNC/")) return absl::StrCat("//", absl::StripPrefix(text, "//?/UNC/"));
  return std::string(absl::StripPrefix(text, "//?/"));
}

absl::Status LastError() {
  const DWORD code = GetLastError();
  if (code == ERROR_SHARING_VIOLATION) return absl::UnavailableError("another program has it open");
  std::array<wchar_t, 512> text{};
  const DWORD size = FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS,
                                    nullptr, code, 0, text.data(), text.size(), nullptr);
  const std::string said = size == 0 ? absl::StrCat("error ", code) : Narrow({text.data(), size});
  const string_view cause = absl::StripSuffix(absl::StripAsciiWhitespace(said), ".");
  const bool is_missing = code == ERROR_FILE_NOT_FOUND || code == ERROR_PATH_NOT_FOUND ||
                          code == ERROR_INVALID_NAME || code == ERROR_DIRECTORY;
  return is_missing ? absl::NotFoundError(cause) : absl::UnknownError(cause);
}

int64_t SizeOf(const Handle& file) {
  LARGE_INTEGER size{};
  GetFileSizeEx(file.get(), &size);
  return size.QuadPart;
}

absl::StatusOr<std::string> ReadFromStart(const Handle& file, int64_t size) {
  std::string text(std::min(size, SizeOf(file)), '\0');
  DWORD count = 0;
  SetFilePointer(file.get(), 0, nullptr, FILE_BEGIN);
  if (!ReadFile(file.get(), text.data(), static_cast<DWORD>(text.size()), &count, nullptr)) {
    return LastError();
  }
  text.resize(count);
  return text;
}

}  // namespace tfconfig

#endif
