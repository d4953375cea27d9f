#include "engine/catalogue/reserved_names.h"

#include <algorithm>
#include <array>

#include "absl/strings/match.h"
#include "engine/catalogue/catalogue.h"

namespace tfconfig {

bool IsReservedOption(string_view name) {
  static constexpr string_view kWords[] = {"ON",
                                           "OFF",
                                           "YES",
                                           "NO",
                                           "Y",
                                           "N",
                                           "TRUE",
                                           "FALSE",
                                           "IGNORE",
                                           "NOTFOUND",
                                           "NOT",
                                           "AND",
                                           "OR",
                                           "COMMAND",
                                           "POLICY",
                                           "TARGET",
                                           "TEST",
                                           "EXISTS",
                                           "DEFINED",
                                           "MATCHES",
                                           "LESS",
                                           "GREATER",
                                           "EQUAL",
                                           "STREQUAL",
                                           "STRLESS",
                                           "STRGREATER",
                                           "IN_LIST",
                                           "ANDROID",
                                           "APPLE",
                                           "BSD",
                                           "CYGWIN",
                                           "IOS",
                                           "LINUX",
                                           "MINGW",
                                           "MSVC",
                                           "MSYS",
                                           "UNIX",
                                           "WIN32",
                                           "XCODE",
                                           "TFCONFIG_DEFINES",
                                           "TFCONFIG_IGNORE_SAVED"};
  return std::ranges::any_of(kWords, [&](string_view word) {
    return word.size() == name.size() && absl::EqualsIgnoreCase(word, name);
  });
}

bool IsReservedMacro(string_view name) {
  static constexpr std::array<string_view, 24> kWords = {
      "and",   "break",  "continue", "def",  "elif",   "else",        "for",       "if",
      "in",    "lambda", "load",     "not",  "or",     "pass",        "return",    "select",
      "Label", "str",    "fail",     "rule", "config", kDefinesMacro, kSwitchRule, kNoticeRule};
  return std::ranges::count(kWords, name) > 0;
}

bool IsReservedTarget(string_view name) { return name == kCheckTarget; }

}  // namespace tfconfig
