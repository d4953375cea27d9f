#include "engine/host/file_rules.h"

#include <algorithm>
#include <array>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "engine/base/caps.h"
#include "engine/base/generated_text.h"
#include "engine/base/path.h"

namespace tfconfig {
namespace {

constexpr string_view kDraftEnding = ".tfconfig-new";
constexpr std::array<string_view, 5> kVersionControl = {".git", "git~1", ".hg", ".jj", ".svn"};

// Some file systems ignore case, final dots and spaces, and all from a colon on.
bool IsVersionControl(string_view name) {
  name = name.substr(0, name.find(':'));
  name = name.substr(0, name.find_last_not_of(". ") + 1);
  return Contains(kVersionControl, absl::AsciiStrToLower(name));
}

}  // namespace

int64_t SizeCapOf(string_view text) {
  return IsGenerated(text) ? caps::kGeneratedBytes : caps::kFileBytes;
}

absl::Status TooLarge(int64_t cap) {
  return absl::ResourceExhaustedError(absl::StrCat("it is larger than ", InMebibytes(cap)));
}

std::string DraftPath(string_view path) {
  return JoinPath(ParentPath(path), absl::StrCat(".", BaseName(path), kDraftEnding));
}

bool IsDraftName(string_view name) {
  return absl::StartsWith(name, ".") && absl::EndsWith(name, kDraftEnding);
}

bool IsProjectPath(string_view path) {
  const std::vector<string_view> parts = absl::StrSplit(path, absl::ByAnyChar("/\\"));
  return !IsAbsolutePath(path) && parts[0] != "~" &&
         std::ranges::none_of(parts, [](string_view part) {
           return part.empty() || part == ".." || IsVersionControl(part);
         });
}

}  // namespace tfconfig
