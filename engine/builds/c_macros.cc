#include "engine/builds/c_macros.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "engine/base/words.h"

namespace tfconfig {

void AddDefinition(CMacros& macros, string_view definition, Fact when, const Location& at,
                   bool is_in_template) {
  const std::pair<std::string, std::string> parts =
      absl::StrSplit(definition, absl::MaxSplits('=', 1));
  if (!IsIdentifier(parts.first)) return;
  CMacro& macro = macros.try_emplace(parts.first, CMacro{at}).first->second;
  if (is_in_template && !macro.is_in_template) macro = {.at = at, .is_in_template = true};
  if (macro.is_in_template && !is_in_template) return;
  constexpr size_t kMaxValues = 16;
  if (!parts.second.empty() && macro.values.size() < kMaxValues) macro.values[parts.second] |= when;
  const std::string value = absl::AsciiStrToLower(parts.second);
  if (value == "0" || value == "false" || value == "off") {
    macro.can_be_zero = true;
  } else {
    macro.is_set |= when;
    macro.has_text |= !value.empty() && value != "1" && value != "true" && value != "on";
  }
}

bool IsCSource(string_view name) {
  constexpr string_view kEndings[] = {".c",   ".c++", ".cc",  ".cpp", ".cppm", ".cu",  ".cuh",
                                      ".cxx", ".def", ".h",   ".h++", ".hh",   ".hip", ".hpp",
                                      ".hxx", ".inc", ".inl", ".ipp", ".ixx",  ".m",   ".mm",
                                      ".rc",  ".S",   ".tcc", ".tpp"};
  absl::ConsumeSuffix(&name, ".in");
  return Contains(kEndings, name.substr(std::min(name.rfind('.'), name.size())));
}

string_view TextNear(const Location& at) {
  constexpr int kMaxLength = 400;
  const size_t start = at.file->OffsetOf({at.file, at.line, at.column - kMaxLength / 2});
  const string_view text = string_view(at.file->text()).substr(start, kMaxLength);
  return text.substr(0, text.find('\n'));
}

}  // namespace tfconfig
