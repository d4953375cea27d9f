#include "engine/catalogue/reserved_names.h"

#include <algorithm>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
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
                                           "TFCONFIG_HEADER",
                                           "TFCONFIG_IGNORE_SAVED",
                                           "TFCONFIG_WITHOUT"};
  return std::ranges::any_of(kWords, [&](string_view word) {
    return word.size() == name.size() && absl::EqualsIgnoreCase(word, name);
  });
}

bool IsReservedMacro(string_view name) {
  static constexpr string_view kWords[] = {"and",    "break", "continue", "def",   "elif",
                                           "else",   "for",   "if",       "in",    "lambda",
                                           "load",   "not",   "or",       "pass",  "return",
                                           "select", "Label", "str",      "print", kDefinesMacro};
  return Contains(kWords, name);
}

bool IsReservedCMacro(string_view name) {
  constexpr string_view kKeywords =
      "alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t "
      "char16_t char32_t class co_await co_return co_yield compl concept const const_cast "
      "consteval constexpr constinit continue decltype default defined delete do double "
      "dynamic_cast else enum explicit export extern false float for friend goto if inline int "
      "long mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected "
      "public register reinterpret_cast requires restrict return short signed sizeof static "
      "static_assert static_cast struct switch template this thread_local throw true try typedef "
      "typeid typename typeof typeof_unqual union unsigned using virtual void volatile wchar_t "
      "while xor xor_eq _Alignas _Alignof _Atomic _BitInt _Bool _Complex _Generic _Imaginary "
      "_Noreturn _Pragma _Static_assert _Thread_local NULL null "
      // Whoever writes one of these means that there is a macro, and not that this is its name.
      "True TRUE yes Yes YES on On ON none None";
  static const absl::flat_hash_set<string_view> words = absl::StrSplit(kKeywords, ' ');
  return words.contains(name);
}

bool IsHostConfig(string_view name) {
  static constexpr string_view kHosts[] = {"freebsd", "linux", "macos", "openbsd", "windows"};
  return Contains(kHosts, name);
}

bool IsReservedTarget(string_view name) { return name == kCheckTarget || name == kRuntimeFile; }

}  // namespace tfconfig
