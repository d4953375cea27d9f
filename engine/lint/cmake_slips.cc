#include "engine/lint/cmake_slips.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "engine/base/words.h"
#include "engine/builds/cmake/vocabulary.h"
#include "engine/lint/context.h"

namespace tfconfig::lint {
namespace {

using cmake::Command;
using cmake::Site;
using cmake::Word;

// Names by their length, as only those of nearly one length can be near misses.
class NameList {
 public:
  void Add(const std::string& name) {
    if (IsIdentifier(name)) by_length_[name.size()].push_back(name);
  }

  std::optional<std::string> MeantBy(const std::string& name) {
    std::vector<std::string> near;
    for (const size_t length : {name.size() - 1, name.size(), name.size() + 1}) {
      if (std::optional<std::string> found = NearMiss(name, by_length_[length]))
        AddOnce(near, *std::move(found));
    }
    return near.size() == 1 && !cmake::IsRelativeOf(name, near[0]) ? std::optional(near[0])
                                                                   : std::nullopt;
  }

 private:
  absl::flat_hash_map<size_t, std::vector<std::string>> by_length_;
};

Span SpanOfPart(const Word& word, string_view part) {
  const size_t begin = part.data() - word.at.file->text().data();
  return {word.at.file, begin, begin + part.size()};
}

// The word that names the variable which the command writes for the project's own use.
const Word* WrittenBy(const Command& command) {
  const std::vector<Word>& words = command.words;
  if (words.size() < 2 || Contains(words, "CACHE", &Word::text) ||
      Contains(words, "PARENT_SCOPE", &Word::text))
    return nullptr;
  if (command.name == "set") return words.data();
  if (words[0].text == "APPEND" && (command.name == "list" || command.name == "string"))
    return &words[1];
  return command.name.starts_with("check_") && !cmake::ModuleOfCommand(command.name).empty()
             ? &words.back()
             : nullptr;
}

std::optional<std::string> ValueMeantBy(string_view variable, string_view value,
                                        const std::vector<std::string>& values) {
  constexpr std::pair<string_view, string_view> kOtherNames[] = {{"gcc", "GNU"},
                                                                 {"macos", "Darwin"},
                                                                 {"macosx", "Darwin"},
                                                                 {"osx", "Darwin"},
                                                                 {"win32", "Windows"}};
  for (const auto& [wrong, right] : kOtherNames) {
    if (absl::EqualsIgnoreCase(value, wrong) && Contains(values, right)) return std::string(right);
  }
  std::optional<std::string> meant = NearMiss(value, values);
  if (variable != "CMAKE_BUILD_TYPE") return meant;
  const auto brief = [](string_view type) {
    return absl::StrReplaceAll(type, {{"Release", "Rel"}, {"Debug", "Deb"}, {"Minimum", "Min"}});
  };
  const auto same = std::ranges::find(values, brief(value), brief);
  if (same != values.end()) return *same;
  // A user may type it in any letter case.
  return meant && absl::EqualsIgnoreCase(*meant, value) ? std::nullopt : meant;
}

class SlipFinder {
 public:
  SlipFinder(Context& context, CmakeBuild& build)
      : context_(context), build_(build), inventory_(build.inventory) {
    for (const std::string& name : cmake::CommonVariables()) {
      set_names_.Add(name);
      read_names_.Add(name);
    }
    for (const std::string& name : inventory_.set_variables) set_names_.Add(name);
    for (const std::string& name : inventory_.read_variables) read_names_.Add(name);
  }

  void Run() {
    build_.ForEachRun([&](const Command& command, const Site& site) {
      if (command.name == "message") return;
      if (const Word* written = WrittenBy(command)) CheckWrite(*written, site);
      for (const Word& word : command.words) CheckWord(word, site);
      if (command.name == "if" || command.name == "elseif") CheckCondition(command.words, site);
    });
  }

 private:
  void Report(const Span& at, const Site& site, const std::string& message,
              const std::string& meant, bool is_certain = true) {
    const std::optional<Witness> witness = build_.witnesses->Find(site.when);
    if (!witness) return;
    Finding& finding = ReportInCmake(context_, Severity::kWarning, at, site, *witness,
                                     absl::StrCat(message, ", in a build"),
                                     meant.empty() ? "mend its name, or remove this"
                                                   : absl::StrCat("did you mean '", meant, "'?"));
    if (is_certain && !meant.empty()) AddCure(finding, at, TextOf(at), meant);
  }

  void CheckCondition(const std::vector<Word>& words, const Site& site) {
    for (size_t i = 0; i < words.size(); ++i) {
      const Word& word = words[i];
      const string_view before = i > 0 ? words[i - 1].text : "(";
      if (i > 1 && (before == "STREQUAL" || before == "MATCHES")) {
        string_view variable = words[i - 2].text;
        if (absl::ConsumePrefix(&variable, "${")) absl::ConsumeSuffix(&variable, "}");
        CheckValue(variable, word, before == "MATCHES", site);
      }
      if (word.kind != Word::Kind::kUnquoted ||
          !(before == "(" || before == "NOT" || before == "AND" || before == "OR"))
        continue;
      constexpr string_view kKeywords[] = {"COMMAND", "DEFINED", "EXISTS", "NOT",
                                           "POLICY",  "TARGET",  "TEST"};
      if (absl::StartsWith(word.text, "!") && IsIdentifier(word.text.substr(1))) {
        Report(word.at, site,
               absl::StrCat("CMake has no !, so ", word.text, " is a variable that nothing sets"),
               absl::StrCat("NOT ", word.text.substr(1)));
      } else if (IsIdentifier(word.text) && !cmake::AsConstant(word.text) &&
                 !Contains(kKeywords, word.text)) {
        CheckRead(word, word.text, site);
      }
    }
  }

  void CheckWord(const Word& word, const Site& site) {
    constexpr std::pair<string_view, string_view> kTruths[] = {{"flase", "FALSE"},
                                                               {"fasle", "FALSE"},
                                                               {"fales", "FALSE"},
                                                               {"ture", "TRUE"},
                                                               {"treu", "TRUE"}};
    for (const auto& [slip, truth] : kTruths) {
      if (absl::EqualsIgnoreCase(word.text, slip))
        Report(SpanOfPart(word, word.text), site, absl::StrCat(word.text, " is no truth value"),
               std::string(truth));
    }
    for (size_t at = 0; word.kind != Word::Kind::kBracket &&
                        (at = word.text.find("${", at)) != string_view::npos;) {
      const bool is_escaped = at > 0 && word.text[at - 1] == '\\';
      at += 2;
      const string_view name = word.text.substr(at, word.text.find('}', at) - at);
      if (!is_escaped && IsIdentifier(name)) CheckRead(word, name, site);
    }
  }

  void CheckRead(const Word& word, string_view text, const Site& site) {
    if (inventory_.set_variables.contains(text)) return;
    const std::string name(text);
    const auto [known, is_new] = meant_by_read_.try_emplace(name, cmake::VariableMeantBy(name));
    std::string& meant = known->second;
    if (is_new && meant.empty() && !Contains(cmake::CommonVariables(), name))
      meant = set_names_.MeantBy(name).value_or(OptionInOtherCase(name));
    if (is_new && !meant.empty() && build_.MayBeSetElsewhere(name)) meant.clear();
    // An old spelling is tested beside the new one.
    if (meant.empty() || (word.text == text && Mentions(TextOf(site.command->at), meant))) return;
    Report(SpanOfPart(word, text), site, absl::StrCat("nothing sets the variable ", name), meant,
           cmake::VariableMeantBy(name).empty() && IsSureSlip(name, meant));
  }

  std::string OptionInOtherCase(const std::string& name) const {
    const std::string upper = absl::AsciiStrToUpper(name);
    return build_.SwitchNamed(upper) != nullptr ? upper : "";
  }

  size_t CountOf(const std::string& name) {
    if (counts_.empty()) {
      for (const auto& entry : build_.project.files)
        ForEachIdentifier(entry.second->text(), [&](string_view word) { ++counts_[word]; });
    }
    return counts_.contains(name) ? counts_.at(name) : 0;
  }

  void CheckWrite(const Word& word, const Site& site) {
    const std::string name(word.text);
    if (name.ends_with(",") && IsIdentifier(word.text.substr(0, name.size() - 1)) &&
        word.kind == Word::Kind::kUnquoted)
      return Report(word.at, site, absl::StrCat("the comma is a part of the name ", name),
                    name.substr(0, name.size() - 1));
    if (!IsIdentifier(name) || word.kind != Word::Kind::kUnquoted ||
        Contains(cmake::CommonVariables(), name))
      return;
    const bool is_cmakes = name.starts_with("CMAKE_");
    if (!is_cmakes && inventory_.read_variables.contains(name) && site.command->name != "set")
      return;
    const string_view mistaken_for = is_cmakes ? cmake::VariableMeantBy(name) : "";
    const bool is_append = site.command->words[0].text == "APPEND";
    std::string meant =
        mistaken_for.empty() ? read_names_.MeantBy(name).value_or("") : std::string(mistaken_for);
    if (is_cmakes ? !Contains(cmake::CommonVariables(), meant) && mistaken_for.empty()
                  : meant.empty() && !is_append)
      return;
    size_t here = 0;
    ForEachIdentifier(TextOf(site.command->at),
                      [&](string_view part) { here += part == name ? 1 : 0; });
    const bool is_read_by_name = here == 1 && inventory_.read_variables.contains(name);
    if (CountOf(name) > here || is_read_by_name || build_.other_text.Has(name) || !build_.IsWhole())
      return;
    // Another project, or a module of CMake, may read it.
    if (!is_cmakes && (cmake::MayComeFromOutside(name) || cmake::IsReadByCmakeItself(name)) &&
        !site.command->name.starts_with("check_"))
      return;
    if (!is_cmakes && (meant.empty() ? !build_.witnesses->IsLeftToUser(name) && !HasOwnStart(name)
                                     : IsSetBeside(meant, site)))
      return;
    Report(word.at, site, absl::StrCat("nothing reads the variable ", name), meant,
           mistaken_for.empty() && IsSureSlip(name, meant) && here == 1 &&
               (is_cmakes || site.command->name != "set"));
  }

  // Whether a list of the project's starts as this name does.
  bool HasOwnStart(const std::string& name) const {
    const std::string start = name.substr(0, name.find('_') + 1);
    return absl::AsciiStrToLower(start) == start &&
           std::ranges::any_of(inventory_.read_variables, [&](const std::string& other) {
             return !start.empty() && other.starts_with(start) &&
                    inventory_.set_variables.contains(other);
           });
  }

  // Then the two are siblings, of which one is not needed yet.
  static bool IsSetBeside(const std::string& other, const Site& site) {
    constexpr size_t kReach = 200;
    const Span& at = site.command->at;
    const string_view near =
        string_view(at.file->text())
            .substr(at.begin - std::min<size_t>(at.begin, kReach), at.end - at.begin + 2 * kReach);
    return absl::StrContains(near, absl::StrCat("(", other, " ")) && site.command->name == "set";
  }

  void CheckValue(string_view variable, const Word& word, bool is_pattern, const Site& site) {
    std::vector<std::string> values = cmake::ValuesOfVariable(variable);
    const cmake::CacheEntry* option = build_.OptionNamed(variable);
    if (option != nullptr) Append(values, option->choices);
    if (values.empty() || absl::StrContains(word.text, "${") ||
        word.text.find_first_of("[.*?+") != string_view::npos)
      return;
    ForEachIdentifier(word.text, [&](string_view value) {
      const auto has_it = [&](const std::string& known) {
        return is_pattern ? absl::StrContains(known, value) : known == value;
      };
      if ((!is_pattern && value != word.text) || std::ranges::any_of(values, has_it) ||
          (word.kind == Word::Kind::kUnquoted && inventory_.set_variables.contains(value)))
        return;
      const std::optional<std::string> meant = ValueMeantBy(variable, value, values);
      if (meant && !Mentions(TextOf(site.command->at), *meant) && !IsAssigned(variable, value))
        Report(SpanOfPart(word, value), site, absl::StrCat(variable, " is never ", value), *meant);
    });
  }

  // Whether the project or one of its toolchain files may give the variable that value.
  bool IsAssigned(string_view variable, string_view value) {
    bool is_assigned = build_.other_text.Has(variable) && build_.other_text.Has(value);
    build_.ForEachRun([&](const Command& command, const Site& /*site*/) {
      is_assigned |= (command.name == "set" || command.name == "string") &&
                     Contains(command.words, variable, &Word::text) &&
                     (command.name == "string" || Contains(command.words, value, &Word::text));
    });
    return is_assigned;
  }

  Context& context_;
  CmakeBuild& build_;
  const cmake::Inventory& inventory_;
  NameList set_names_;
  NameList read_names_;
  absl::flat_hash_map<std::string, std::string> meant_by_read_;
  absl::flat_hash_map<string_view, size_t> counts_;  // Of each identifier in the project's files.
};

}  // namespace

void ReportCmakeSlips(Context& context, CmakeBuild& build) { SlipFinder(context, build).Run(); }

}  // namespace tfconfig::lint
