// What the Windows files share. tfconfig's text is UTF-8, and the system's is UTF-16.
#pragma once
#ifdef _WIN32

#include <windows.h>

#include <filesystem>
#include <string>
#include <system_error>

#include "engine/host/system_host.h"

namespace tfconfig {

inline std::wstring Wide(const std::string& text) {
  return std::filesystem::path(std::u8string(text.begin(), text.end())).wstring();
}

inline std::string Narrow(const std::wstring& text) {
  const std::u8string bytes = std::filesystem::path(text).u8string();
  return {bytes.begin(), bytes.end()};
}

inline absl::Status LastError() {
  const DWORD code = GetLastError();
  const std::string cause = std::system_category().message(static_cast<int>(code));
  return code == ERROR_FILE_NOT_FOUND || code == ERROR_PATH_NOT_FOUND ? absl::NotFoundError(cause)
                                                                      : absl::UnknownError(cause);
}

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

// The whole file, from its start.
absl::StatusOr<std::string> ReadWhole(const Handle& file, int64_t most);

}  // namespace tfconfig

#endif
