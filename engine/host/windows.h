// What the Windows files share. tfconfig's text is UTF-8, and the system's is UTF-16.
#pragma once
#ifdef _WIN32

#include <windows.h>

#include <string>

#include "engine/host/system_host.h"

namespace tfconfig {

constexpr DWORD kShareAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

std::wstring Wide(string_view text);
std::string Narrow(std::wstring_view text);

// In the form \\?\C:\folder, which may be longer than 260 characters whatever the system's
// settings.
std::wstring LongForm(const std::string& path);

// The reverse: "C:/folder" or "//server/share/folder".
std::string PlainForm(std::wstring_view path);

// Calls a function that fills a buffer, or returns the size that it needs. Empty if that fails.
template <typename Fill>
std::wstring Filled(Fill fill) {
  std::wstring text(MAX_PATH, 0);
  DWORD size = fill(text.data(), static_cast<DWORD>(text.size()));
  if (size >= text.size()) {
    text.resize(size + 1);
    size = fill(text.data(), static_cast<DWORD>(text.size()));
  }
  text.resize(size < text.size() ? size : 0);
  return text;
}

absl::Status LastError();

class Handle : public Lock {
 public:
  explicit Handle(HANDLE handle) : handle_(handle) {}
  Handle(const Handle&) = delete;
  Handle& operator=(const Handle&) = delete;
  ~Handle() override {
    if (is_open()) CloseHandle(handle_);
  }

  bool is_open() const { return handle_ != nullptr && handle_ != INVALID_HANDLE_VALUE; }
  HANDLE get() const { return handle_; }

 private:
  HANDLE handle_;
};

// At most `size` bytes, from the start of the file.
absl::StatusOr<std::string> ReadFromStart(const Handle& file, int64_t size);

int64_t SizeOf(const Handle& file);

}  // namespace tfconfig

#endif
