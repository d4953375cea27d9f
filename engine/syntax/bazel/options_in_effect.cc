#include "engine/syntax/bazel/options_in_effect.h"

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"

namespace tfconfig {
namespace {

constexpr string_view kSetOneVariable[] = {"--action_env", "--define", "--host_action_env",
                                           "--repo_env", "--test_env"};
constexpr string_view kHaveOneValue[] = {"--compilation_mode",
                                         "--compiler",
                                         "--cpu",
                                         "--crosstool_top",
                                         "--custom_malloc",
                                         "--dynamic_mode",
                                         "--host_crosstool_top",
                                         "--platforms",
                                         "--python_path",
                                         "--strip"};

string_view NameOfOption(string_view option) { return option.substr(0, option.find('=')); }

std::string KeyOfOption(string_view option) {
  std::string subject = SubjectOfOption(option);
  return subject.empty() ? std::string(option) : subject;
}

// Bazel reads a flag's yes or no in several spellings, but compares a define as text.
bool HaveSameValue(string_view a, string_view b) {
  bool first = false;
  bool second = false;
  if (!Contains(kSetOneVariable, NameOfOption(a)) && absl::SimpleAtob(ValueOfOption(a), &first) &&
      absl::SimpleAtob(ValueOfOption(b), &second)) {
    return first == second;
  }
  return ValueOfOption(a) == ValueOfOption(b);
}

}  // namespace

std::string SubjectOfOption(string_view option) {
  string_view name = NameOfOption(option);
  if (Contains(kSetOneVariable, name))
    return std::string(option.substr(0, option.find('=', name.size() + 1)));
  if (name == option && absl::ConsumePrefix(&name, "--no")) return absl::StrCat("--", name);
  const bool is_single = name == option || Contains(kHaveOneValue, name) ||
                         absl::StartsWith(name, "--//") || absl::StartsWith(name, "--@") ||
                         option.substr(name.size()) == "=true" ||
                         option.substr(name.size()) == "=false";
  return is_single ? std::string(name) : "";
}

std::string ValueOfOption(string_view option) {
  const string_view name = NameOfOption(option);
  if (name == option) return absl::StartsWith(name, "--no") ? "false" : "true";
  const size_t start = std::max(name.size(), SubjectOfOption(option).size()) + 1;
  return std::string(option.substr(std::min(start, option.size())));
}

std::optional<std::string> NegatedOption(string_view option) {
  const std::string subject = SubjectOfOption(option);
  const std::string value = ValueOfOption(option);
  if (subject.empty()) return std::nullopt;
  const bool is_label = absl::StrContains(subject, "//");
  if (NameOfOption(option) == option && !is_label)
    return value == "true" ? absl::StrCat("--no", subject.substr(2)) : subject;
  if (value == "1" || value == "0") return absl::StrCat(subject, value == "1" ? "=0" : "=1");
  if (value != "true" && value != "false") return std::nullopt;
  return absl::StrCat(subject, value == "true" ? "=false" : "=true");
}

string_view VariableSetBy(string_view option) {
  const bool sets_one =
      absl::ConsumePrefix(&option, "--repo_env=") || absl::ConsumePrefix(&option, "--action_env=");
  return sets_one ? option : "";
}

std::vector<std::string> JoinedOptions(const std::vector<std::string>& words) {
  std::vector<std::string> options;
  for (size_t i = 0; i < words.size(); ++i) {
    const std::string word = words[i] == "-c" ? "--compilation_mode" : words[i];
    const bool takes_next = Contains(kSetOneVariable, word) || Contains(kHaveOneValue, word) ||
                            word == "--config" ||
                            (word == NameOfOption(word) && absl::EndsWith(word, "opt"));
    options.push_back(takes_next && i + 1 < words.size() ? absl::StrCat(word, "=", words[++i])
                                                         : word);
  }
  return options;
}

std::vector<std::string> OptionsOn(const RcLine& line) {
  return JoinedOptions(Mapped(line.arguments, &RcWord::text));
}

OptionsInEffect::OptionsInEffect(const std::vector<std::string>& words)
    : options_(JoinedOptions(words)) {
  for (size_t i = 0; i < options_.size(); ++i) last_[KeyOfOption(options_[i])] = i;
}

std::optional<std::string> OptionsInEffect::InPlaceOf(string_view option) const {
  std::vector<std::string> keys = {KeyOfOption(option)};
  if (const string_view name = NameOfOption(VariableSetBy(option)); !name.empty())
    keys = {absl::StrCat("--repo_env=", name), absl::StrCat("--action_env=", name)};
  for (const std::string& key : keys) {
    if (const auto found = last_.find(key); found != last_.end()) return options_[found->second];
  }
  return std::nullopt;
}

std::string OptionsInEffect::Prevailing(string_view option) const {
  return absl::StrCat(SubjectOfOption(InPlaceOf(option).value_or(std::string(option))), "=",
                      ValueOfOption(option));
}

bool OptionsInEffect::Has(string_view option) const {
  const std::optional<std::string> deciding = InPlaceOf(option);
  return deciding && HaveSameValue(*deciding, option);
}

std::vector<std::string> OptionsInEffect::All() const {
  std::vector<std::string> all;
  for (size_t i = 0; i < options_.size(); ++i) {
    if (last_.at(KeyOfOption(options_[i])) == i) all.push_back(options_[i]);
  }
  return all;
}

}  // namespace tfconfig
