#include "engine/builds/options/names.h"

#include <algorithm>
#include <map>
#include <span>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "engine/base/caps.h"

namespace tfconfig::options {
namespace {

constexpr string_view kVerbs[] = {"enable", "with", "use", "using", "build", "have", "has"};
constexpr string_view kNegations[] = {"no",      "not",  "disable", "disabled",
                                      "without", "skip", "exclude"};
constexpr string_view kFillers[] = {"enabled", "support", "is", "if", "flag", "setting", "option"};
constexpr string_view kTrueWords[] = {"true", "1", "on", "yes", "enabled", "enable"};
constexpr string_view kFalseWords[] = {"false", "0", "off", "no", "disabled", "disable"};

bool IsIn(std::span<const string_view> words, string_view word) { return Contains(words, word); }

bool IsVerb(string_view word) { return IsIn(kVerbs, word) || IsIn(kNegations, word); }

std::vector<std::string> WordsOfTarget(string_view name) {
  return WordsOf(name.substr(name.find_last_of(":/") + 1, caps::kNameBytes));
}

std::vector<std::string> SubjectWords(string_view name) {
  std::vector<std::string> words = WordsOfTarget(name);
  std::erase_if(words, [](string_view word) { return IsVerb(word) || IsIn(kFillers, word); });
  return words.empty() ? WordsOfTarget(name) : words;
}

bool StartsWithPrefixAndVerb(const std::vector<std::string>& words) {
  return words.size() > 2 && !IsVerb(words[0]) && IsVerb(words[1]);
}

int SharedWords(const std::vector<std::string>& first, const std::vector<std::string>& second) {
  return std::ranges::count_if(first,
                               [&](const std::string& word) { return Contains(second, word); });
}

}  // namespace

std::string SubjectOf(string_view name, const std::set<std::string>& prefixes) {
  std::string subject = absl::StrJoin(SubjectWords(name), "_");
  for (size_t end = subject.size(); !prefixes.empty() && end-- > 0;) {
    if (subject[end] == '_' && prefixes.contains(subject.substr(0, end)))
      return subject.substr(end + 1);
  }
  return subject;
}

std::string ShortSubjectOf(string_view name) {
  const std::vector<std::string> words = WordsOfTarget(name);
  return StartsWithPrefixAndVerb(words) ? SubjectOf(name, {words[0]}) : SubjectOf(name);
}

bool IsNegated(string_view name) {
  return std::ranges::any_of(WordsOfTarget(name),
                             [](string_view word) { return IsIn(kNegations, word); });
}

bool IsGeneric(string_view name) {
  const std::vector<std::string> words = WordsOfTarget(name);
  return words.size() < 2 || IsVerb(words[0]) || words[0] == "install";
}

bool IsAboutBuilding(string_view name) {
  constexpr string_view kWords[] = {
      "test",    "tests",   "testing", "benchmark", "benchmarks", "example",   "examples",
      "samples", "doc",     "docs",    "doxygen",   "install",    "pkgconfig", "system",
      "bundled", "shared",  "static",  "pic",       "lto",        "werror",    "warnings",
      "tools",   "library", "ccache",  "coverage",  "fuzzers"};
  // The first of several words may be the project's name.
  const std::vector<std::string> words = WordsOf(ShortSubjectOf(name));
  return std::ranges::find_first_of(words, kWords) != words.end();
}

std::set<std::string> PrefixesOf(const std::vector<std::string>& names, string_view project) {
  std::set<std::string> prefixes;
  if (!WordsOf(project).empty()) prefixes.insert(absl::StrJoin(WordsOf(project), "_"));
  std::map<std::string, size_t> before_verb;
  std::map<std::string, size_t> first;
  for (const std::string& name : names) {
    const std::vector<std::string> words = WordsOfTarget(name);
    if (words.size() < 2 || IsVerb(words[0])) continue;
    const size_t count = ++first[words[0]];
    if ((StartsWithPrefixAndVerb(words) && ++before_verb[words[0]] > 1) ||
        (count > 1 && count == names.size()))
      prefixes.insert(words[0]);
  }
  return prefixes;
}

int Likeness(string_view first, string_view second) {
  const std::vector<std::string> a = SubjectWords(first);
  const std::vector<std::string> b = SubjectWords(second);
  const int shared = SharedWords(a, b);
  return shared == 0 ? 0 : 100 * shared - static_cast<int>(a.size() + b.size());
}

bool ShareAWord(string_view first, string_view second) {
  std::vector<std::string> words = WordsOf(ShortSubjectOf(first));
  const std::vector<std::string> others = SubjectWords(second);
  // A first word that both have is likely the project's.
  if (words.size() > 1 && others.size() > 1 && words[0] == others[0]) words.erase(words.begin());
  return SharedWords(words, others) > 0;
}

std::optional<bool> TruthOfWord(string_view value) {
  const std::string word = absl::AsciiStrToLower(value);
  if (IsIn(kTrueWords, word)) return true;
  return IsIn(kFalseWords, word) ? std::optional(false) : std::nullopt;
}

std::optional<std::string> OppositeOfWord(string_view value) {
  for (size_t i = 0; i < std::size(kTrueWords); ++i) {
    if (absl::EqualsIgnoreCase(value, kTrueWords[i])) return std::string(kFalseWords[i]);
    if (absl::EqualsIgnoreCase(value, kFalseWords[i])) return std::string(kTrueWords[i]);
  }
  return std::nullopt;
}

bool IsCalledOld(string_view name) {
  constexpr string_view kWords[] = {"deprecated", "legacy", "old"};
  const std::vector<std::string> words = WordsOfTarget(name);
  return std::ranges::find_first_of(words, kWords) != words.end();
}

}  // namespace tfconfig::options
