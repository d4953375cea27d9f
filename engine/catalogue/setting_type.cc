#include "engine/catalogue/setting_type.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "engine/catalogue/capability.h"

namespace tfconfig {

const std::vector<std::string>& SettingTypeNames() {
  static const std::vector<std::string> kNames = {
      "text",  "bool", "presence", "number",  "version", "choice",       "list",
      "flags", "path", "folder",   "folders", "program", "capabilities", "label"};
  return kNames;
}

std::vector<std::string> FactsOfType(SettingType type) {
  std::vector<std::string> names;
  for (const auto& [name, value] : FactsOfValue(type, "")) names.push_back(name);
  return names;
}

Facts FactsOfValue(SettingType type, const std::string& value) {
  if (type == SettingType::kPath || type == SettingType::kFolder || type == SettingType::kProgram) {
    return {{"has_space", absl::StrContains(value, ' ') ? "1" : ""}};
  }
  return type == SettingType::kCapabilities ? FormsOf(CapabilitiesIn(value)) : Facts();
}

std::vector<std::string> ItemsOf(SettingType type, const std::string& value) {
  if (type == SettingType::kFlags) {
    std::vector<std::string> flags;
    SplitFlags(value, flags);
    return flags;
  }
  const bool has_commas = type == SettingType::kList || type == SettingType::kFolders ||
                          type == SettingType::kCapabilities;
  if (has_commas) return absl::StrSplit(value, ',', absl::SkipEmpty());
  return {value};
}

// Unlike in a shell, a backslash escapes only a quote or a blank, so Windows paths stay whole.
bool SplitFlags(string_view text, std::vector<std::string>& flags) {
  char quote = 0;
  bool is_in_word = false;
  for (size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (quote == 0 && absl::ascii_isspace(c)) {
      is_in_word = false;
      continue;
    }
    if (!std::exchange(is_in_word, true)) flags.emplace_back();
    const bool escapes = c == '\\' && quote != '\'' && i + 1 < text.size() &&
                         absl::StrContains(quote == 0 ? "\"' " : "\"", text[i + 1]);
    if (escapes) {
      flags.back() += text[++i];
    } else if (quote == 0 ? c == '"' || c == '\'' : c == quote) {
      quote = quote == 0 ? c : '\0';
    } else {
      flags.back() += c;
    }
  }
  return quote == 0;
}

std::string JoinFlags(const std::vector<std::string>& flags) {
  return absl::StrJoin(flags, " ", [](std::string* out, const std::string& flag) {
    if (flag.find_first_of(" \"'\\") == std::string::npos) return absl::StrAppend(out, flag);
    absl::StrAppend(out, "'", absl::StrReplaceAll(flag, {{"'", "'\\''"}}), "'");
  });
}

}  // namespace tfconfig
