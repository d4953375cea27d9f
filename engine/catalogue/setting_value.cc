#include "engine/catalogue/setting_value.h"

#include <algorithm>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "engine/base/path.h"
#include "engine/base/suggestions.h"
#include "engine/base/version_text.h"
#include "engine/catalogue/capability.h"
#include "engine/host/programs.h"

namespace tfconfig {
namespace {

ValueOrFault IsNot(string_view text, string_view what, std::string hint) {
  return {"", ValueFault{absl::StrCat("'", text, "' is not ", what), std::move(hint)}};
}

std::vector<std::string> WordsIn(string_view text) {
  return absl::StrSplit(text, absl::ByAnyChar(", \t\r\n"), absl::SkipEmpty());
}

// An absolute path stays as it was typed, links and all: `clang` may be a link to ccache.
ValueOrFault ReadPath(string_view text, const PathRules& rules) {
  std::string path(text);
  if (rules.is_windows) path = FromWindows(path);
  if (path == "~" || absl::StartsWith(path, "~/")) {
    if (rules.home.empty()) return IsNot(text, "a full path", "write the folder in place of ~");
    return {rules.home + path.substr(1)};
  }
  return {IsAbsolutePath(path) ? path : JoinPath(rules.base, path)};
}

ValueOrFault ReadFolders(string_view text, const PathRules& rules) {
  std::vector<std::string> folders;
  for (const string_view item : absl::StrSplit(text, ',', absl::SkipWhitespace())) {
    ValueOrFault folder = ReadPath(absl::StripAsciiWhitespace(item), rules);
    if (folder.fault) return folder;
    folders.push_back(std::move(folder.value));
  }
  return {absl::StrJoin(folders, ",")};
}

ValueOrFault ReadCapabilities(string_view text) {
  const std::vector<std::string> words = WordsIn(text);
  for (const std::string& word : words) {
    const std::optional<Capability> capability = ParseCapability(word);
    if (!capability) {
      return IsNot(word, "a compute capability",
                   "write each as 8.6, sm_86 or compute_86, with commas between them");
    }
    if (!IsPlausible(*capability) && IsPlausible({.number = capability->number})) {
      return IsNot(word, "a compute capability",
                   "the suffix a is for 90 and later, and f for 100 and later");
    }
    if (!IsPlausible(*capability)) {
      return IsNot(word, "the compute capability of any GPU from 3.0 on",
                   "`nvidia-smi --query-gpu=compute_cap --format=csv` shows a GPU's");
    }
  }
  return {absl::StrJoin(words, ",")};
}

// One that is compared loses its leading zeros, which C would read as octal.
ValueOrFault ReadNumber(const std::optional<NumberRange>& range, const std::string& text) {
  if (!IsNumber(text)) return IsNot(text, "a number", "write digits alone");
  if (!range) return {text};
  const std::optional<int64_t> number = ParseNumber(text);
  if (number && range->Has(*number)) return {absl::StrCat(*number)};
  return IsNot(text, "in its range", "it takes " + NumbersInWords(range));
}

ValueOrFault ReadByType(const Setting& setting, string_view text, const PathRules& rules) {
  const std::string trimmed(absl::StripAsciiWhitespace(text));
  switch (setting.type) {
    case SettingType::kText: return {std::string(text)};
    case SettingType::kChoice: return {trimmed};
    case SettingType::kBool:
    case SettingType::kPresence:
      if (const std::optional<bool> is_on = ParseAnswer(text)) return {*is_on ? "1" : "0"};
      return IsNot(text, "on or off", "write 1 or 0");
    case SettingType::kNumber:
      // A detector can make a number of a version, as of Android's level 37.0.
      if (setting.detector != nullptr && !IsNumber(trimmed) && IsVersion(trimmed)) return {trimmed};
      return ReadNumber(setting.range, trimmed);
    case SettingType::kLabel:
      if (IsFullLabel(trimmed)) return {trimmed};
      return IsNot(text, "an absolute Bazel label", "write //package:name");
    case SettingType::kVersion:
      if (IsVersion(trimmed)) return {trimmed};
      return IsNot(text, "a version", "write numbers with dots between them, such as 12.4");
    case SettingType::kList: {
      // CMake would part an item at a semicolon, and Bazel would not.
      const std::vector<std::string> words = WordsIn(absl::StrReplaceAll(text, {{";", ","}}));
      return {absl::StrJoin(std::set(words.begin(), words.end()), ",")};
    }
    case SettingType::kFlags:
      if (std::vector<std::string> flags; SplitFlags(text, flags)) return {JoinFlags(flags)};
      return IsNot(text, "a list of flags: a quote is never closed", "quote as in a shell");
    case SettingType::kProgram:
      if (text.find_first_of("/\\") == string_view::npos) return {std::string(text)};
      [[fallthrough]];
    case SettingType::kPath:
    case SettingType::kFolder: return ReadPath(text, rules);
    case SettingType::kFolders: return ReadFolders(text, rules);
    case SettingType::kCapabilities: return ReadCapabilities(text);
  }
  return {};
}

// Between releases a name often gains or loses a part, as from zlib_archive to zlib.
std::string HintFor(const std::vector<std::string>& unknown,
                    const std::vector<std::string>& choices) {
  std::vector<std::string> meant;
  for (const std::string& word : unknown) {
    const auto related = std::ranges::find_if(choices, [&](const std::string& choice) {
      return std::min(word.size(), choice.size()) > 2 &&
             (absl::StrContains(choice, word) || absl::StrContains(word, choice));
    });
    const std::optional<std::string> choice =
        related == choices.end() ? NearestName(word, choices) : *related;
    if (!choice) return "the choices are " + ListInWords(choices);
    meant.push_back(absl::StrCat("'", *choice, "'"));
  }
  return absl::StrCat("did you mean ", ListInWords(meant), "?");
}

}  // namespace

ValueOrFault ReadSettingValue(const Setting& setting, string_view text, const PathRules& rules) {
  if (!IsUtf8(text)) return IsNot(text, "UTF-8", "Bazel and CMake get it in UTF-8 files");
  ValueOrFault read = ReadByType(setting, text, rules);
  if (!IsUtf8(read.value)) return IsNot(read.value, "UTF-8", "rename the folder");
  if (read.fault || std::ranges::none_of(read.value, absl::ascii_iscntrl)) return read;
  return {"",
          ValueFault{absl::StrContains(read.value, '\r')
                         ? "the value holds a carriage return"
                         : "the value holds a line break, a tab or another control character",
                     "a bazelrc cannot hold that; it can come from a script with CRLF line ends, "
                     "or from a backslash in YAML's double quotes"}};
}

std::optional<ValueFault> CheckChoices(const Setting& setting, const std::string& value,
                                       string_view more) {
  if (setting.choices.empty()) return std::nullopt;
  std::vector<std::string> unknown = ItemsOf(setting.type, value);
  std::erase_if(unknown, [&](const std::string& item) {
    return Contains(setting.choices, item) ||
           absl::StrContains(more, absl::StrCat("\"", item, "\""));
  });
  if (unknown.empty()) return std::nullopt;
  return ValueFault{absl::StrCat("'", absl::StrJoin(unknown, "', '"),
                                 unknown.size() == 1 ? "' is" : "' are", " not among the choices"),
                    HintFor(unknown, setting.choices)};
}

ValueOrFault ReadCommittedValue(const Setting& setting, string_view text) {
  ValueOrFault read = ReadSettingValue(setting, text, {});
  if (!read.fault) read.fault = CheckChoices(setting, read.value, "");
  return read;
}

std::optional<ValueFault> CheckOnDisk(const Host& host, const Setting& setting,
                                      const std::string& value) {
  const FileKind kind = host.KindOf(value);
  const auto fault = [&](string_view cause) {
    return ValueFault{absl::StrCat(value, " ", cause), "correct it, or leave it unset"};
  };
  if (setting.type == SettingType::kProgram && IsAbsolutePath(value) && !ProgramAt(host, value)) {
    return fault(kind == FileKind::kMissing     ? "does not exist"
                 : kind == FileKind::kDirectory ? "is a folder, not a program"
                                                : "is not executable");
  }
  if (setting.type != SettingType::kFolder) return std::nullopt;
  if (kind != FileKind::kDirectory) {
    return fault(kind == FileKind::kMissing ? "does not exist" : "is not a folder");
  }
  if (host.KindOf(JoinPath(value, setting.contains)) == FileKind::kMissing) {
    return fault("has no " + setting.contains);
  }
  return std::nullopt;
}

bool IsFullLabel(string_view text) {
  const bool is_absolute = absl::StartsWith(text, "//") ||
                           (absl::StartsWith(text, "@") && absl::StrContains(text, "//"));
  return is_absolute && std::ranges::count(text, ':') <= 1 && text.back() != ':' &&
         text.back() != '/' && !absl::StrContains(text, '\\');
}

std::optional<bool> ParseAnswer(string_view text) {
  const std::string word = absl::AsciiStrToLower(absl::StripAsciiWhitespace(text));
  if (word == "t" || word == "y") return true;
  if (word == "f" || word == "n") return false;
  return ParseBoolean(word);
}

std::string JoinedItems(SettingType type, const YamlNode& node) {
  if (node.kind != YamlNode::Kind::kList) return node.text;
  std::vector<std::string> items = Mapped(node.Scalars(), &YamlNode::text);
  return type == SettingType::kFlags ? JoinFlags(items) : absl::StrJoin(items, ",");
}

}  // namespace tfconfig
