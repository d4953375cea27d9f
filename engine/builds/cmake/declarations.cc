// The commands that declare options, and those that refuse a combination of them.
#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "engine/base/caps.h"
#include "engine/base/words.h"
#include "engine/builds/cmake/interpreter.h"

namespace tfconfig::cmake {
namespace {

constexpr size_t kMaxProse = 1000;

// CMake takes any other, such as `bool`, as STRING.
bool IsStringType(string_view type) {
  constexpr string_view kOthers[] = {"BOOL", "PATH", "FILEPATH", "INTERNAL", "STATIC"};
  return !Contains(kOthers, type);
}

bool IsSwitchWord(string_view text) {
  return !text.empty() && absl::ascii_isalpha(text[0]) && AsConstant(text).has_value();
}

// The name, in a word that is NAME or ${NAME}.
std::string NameIn(string_view word) {
  if (absl::ConsumePrefix(&word, "${") && !absl::ConsumeSuffix(&word, "}")) return "";
  return IsIdentifier(word) ? std::string(word) : "";
}

bool IsKnownWord(const Word& word) { return word.text.find('$') == string_view::npos; }

bool IsDeclaration(const Command& command) {
  return (command.name == "option" || command.name == "cmake_dependent_option") &&
         !command.words.empty();
}

}  // namespace

std::string Interpreter::Prose(const Argument& argument) const {
  const Items texts = variables_.AsString(argument.value);
  if (texts.empty()) return "";
  const std::string known = absl::StrReplaceAll(
      KnownStart(texts[0].text), {{workspace_ + "/", ""}, {workspace_, "."}, {kTopMark, ""}});
  std::string prose;
  for (const string_view word :
       absl::StrSplit(known, absl::ByAnyChar(" \t\r\n"), absl::SkipEmpty())) {
    if (prose.size() + word.size() > kMaxProse) return prose + " ...";
    absl::StrAppend(&prose, prose.empty() ? "" : " ", word);
  }
  return prose;
}

CacheEntry* Interpreter::Declare(const Command& command, const std::string& name,
                                 const Argument& help) {
  if (!IsKnown(name) || name.size() > caps::kNameBytes) {
    NoteGap(command, IsKnown(name) ? absl::StrCat("the name of this option is longer than ",
                                                  caps::kNameBytes, " bytes")
                                   : "the name of this option cannot be worked out");
    return nullptr;
  }
  if (options_.size() == caps::kCmakeOptions && !options_.contains(name))
    StopAtCap("declare", caps::kCmakeOptions, "options");
  for (const Command* site : call_sites_) {
    if (!command.words.empty() && !IsKnownWord(command.words[0]))
      declaring_helpers_.insert(site->name);
  }
  CacheEntry*& option = options_[name];
  if (option == nullptr) {
    // The line that names it tells more than the one in a helper that declares them all.
    const Command& site =
        call_sites_.empty() || IsKnownWord(command.words[0]) ? command : *call_sites_[0];
    option = &project_.options.emplace_back(CacheEntry{name, Prose(help), site.at.location()});
    // Each traced run must find the same variable.
    option->chosen =
        tracing_ != nullptr ? diagram_.Unknown(UnknownText(name), name) : diagram_.NewOption(name);
    option->is_boolean = RequestOf(name) == nullptr || !RequestOf(name)->is_text;
  }
  if (!inner_project_.empty()) option->other_project = inner_project_;
  return option;
}

void Interpreter::NoteDefault(CacheEntry& option, const Command& command, size_t word) {
  const bool is_reference = word < command.words.size() && call_sites_.empty() &&
                            absl::StartsWith(command.words[word].text, "$");
  const std::string name = is_reference ? NameIn(command.words[word].text) : "";
  option.default_variable = option.default_variable.value_or(name) == name ? name : "";
}

// What making or forcing a cache entry does while that policy is OLD.
void Interpreter::DropNormal(const std::string& name, string_view policy, Fact where) {
  const Fact is_hidden = where & variables_.Normal(name).is_set;
  if (is_hidden.is_false()) return;
  const Fact is_new = RequestOf(name) != nullptr ? IsNew(policy) : IsNew(policy).Surely();
  variables_.Assign(name, {}, variables_.level(), is_hidden & !is_new);
}

void Interpreter::MakeEntry(CacheEntry& option, const Items& initial, string_view policy) {
  Record(Event::Kind::kDeclare, option.name);
  const Fact is_first = variables_.guard & !option.declared;
  if (is_first.is_false()) return;
  option.declared |= is_first;
  option.default_on |= is_first & variables_.TruthOf(initial);
  if (stock_) stock_->NoteOption(option.name, option.at, is_first & variables_.TruthOf(initial));
  Append(option.initial, Within(variables_.AsString(initial), is_first));
  if (!is_first.Implies(IsNew(policy))) option.old_policy = policy;
  DropNormal(option.name, policy, is_first);
  Fact is_missing = is_first & !variables_.Cached(option.name).is_set;
  if (policy == kPolicyOfOption) is_missing &= !variables_.Normal(option.name).is_set;
  Items value = initial;
  if (RequestOf(option.name) == nullptr) {
    const Fact is_changed = diagram_.Unknown(option.name, option.name);
    value = option.is_boolean ? SwitchText(option.chosen) : Within(initial, !is_changed);
    if (!option.is_boolean) value.push_back({is_changed, UnknownText(option.name)});
  }
  variables_.Assign(option.name, SetTo(value), Variables::kCache, is_missing);
  if (option.is_boolean) folder_options_[option.chosen.variable()] = &option;
}

// Its default made it look like a switch, as with OFF among "OFF thin full".
void Interpreter::ReadAsText(CacheEntry& option) {
  if (RequestOf(option.name) != nullptr || !std::exchange(option.is_boolean, false)) return;
  const Fact is_changed = diagram_.Unknown(option.name, option.name);
  Items value = Within(option.initial, !is_changed);
  value.push_back({is_changed, UnknownText(option.name)});
  const Fact entered = std::exchange(variables_.guard, option.declared);
  variables_.Assign(option.name, SetTo(value), Variables::kCache);
  variables_.guard = entered;
}

void Interpreter::DeclareOption(const Command& command, Arguments arguments) {
  if (arguments.empty()) return;
  CacheEntry* option =
      Declare(command, arguments[0].text(), arguments.size() > 1 ? arguments[1] : Argument());
  if (option == nullptr) return RecordAct(command, arguments);
  NoteDefault(*option, command, 2);
  // It takes only these for ON, so a path or a word that is given here is lost.
  Items initial = arguments.size() > 2 ? arguments[2].value : Items();
  std::erase_if(initial,
                [](const Item& item) { return IsKnown(item.text) && !AsConstant(item.text); });
  MakeEntry(*option, SwitchText(variables_.TruthOf(initial)), kPolicyOfOption);
}

void Interpreter::DeclareDependentOption(const Command& command, Arguments arguments) {
  if (arguments.size() < 5) {
    RecordAct(command, arguments);
    return NoteGap(command, "this option does not have its five arguments");
  }
  Fact is_offered = Fact::Constant(true);
  for (const Item& condition : variables_.Split(arguments[3].value)) {
    budget_.Spend(10 + condition.text.size());
    const SourceFile text("", absl::StrCat("test(", condition.text, ")"));
    const Script script = Parse(text);
    if (script.error) continue;
    is_offered &= (!condition.when) | Holds(variables_.Expand(script.commands[0].words));
  }
  const Fact entered = variables_.guard;
  CacheEntry* option = Declare(command, arguments[0].text(), arguments[1]);
  if (option == nullptr) return RecordAct(command, arguments);
  const std::string& name = option->name;
  option->offered &= is_offered | !entered;
  const Slot cached = variables_.Cached(name);
  DeclareOption(command, arguments.first(3));
  variables_.guard = entered & is_offered;
  variables_.Assign(name, variables_.Peek(name), Variables::kCache);
  DropNormal(name, kPolicyOfSet, variables_.guard);
  // The entry keeps what the user gave, and a normal variable hides it.
  variables_.guard = entered & !is_offered;
  if (RequestOf(name) != nullptr) variables_.Assign(name, cached, Variables::kCache);
  variables_.Set(name, arguments[4].value);
  variables_.guard = entered;
}

void Interpreter::DeclareCacheEntry(const Command& command, Arguments arguments,
                                    size_t cache_word) {
  const std::string name = arguments[0].text();
  const Items value = Joined(arguments.subspan(1, cache_word - 1));
  const std::string type = arguments[cache_word + 1].text();
  if (type == "INTERNAL" || arguments.back().text() == "FORCE") {
    Write(name, SetTo(value), Variables::kCache);
    return DropNormal(name, kPolicyOfSet, variables_.guard);
  }
  CacheEntry* option = Declare(command, name, arguments[cache_word + 2]);
  if (option == nullptr) return RecordAct(command, arguments);
  NoteDefault(*option, command, 1);
  if (option->declared.is_false() && RequestOf(name) == nullptr) {
    option->is_cache_entry = true;
    option->is_path = type != "BOOL" && !IsStringType(type);
    const auto is_switch = [](const Item& item) { return IsSwitchWord(item.text); };
    option->is_boolean = type == "BOOL" || (IsStringType(type) && !value.empty() &&
                                            std::ranges::all_of(value, is_switch));
  }
  MakeEntry(*option, value, kPolicyOfSet);
}

void Interpreter::MarkAsAdvanced(const Command& /*command*/, Arguments arguments) {
  for (const Item& item : Joined(arguments)) {
    if (item.text == "FORCE" || item.text == "CLEAR") continue;
    Record(Event::Kind::kAnnotate, item.text);
    if (const auto option = options_.find(item.text); option != options_.end())
      option->second->is_advanced = arguments[0].text() != "CLEAR";
  }
}

void Interpreter::SetProperty(const Command& command, Arguments arguments) {
  const auto after = [&](string_view word) {
    const auto found = std::ranges::find(arguments, word, &Argument::text);
    return found == arguments.end() ? Arguments() : Arguments(found + 1, arguments.end());
  };
  const std::string name = after("CACHE").empty() ? "" : after("CACHE")[0].text();
  const auto option = options_.find(name);
  if (option != options_.end() && !after("STRINGS").empty()) {
    Record(Event::Kind::kAnnotate, name);
    CacheEntry& entry = *option->second;
    entry.choices.clear();
    for (const Item& choice : variables_.Split(Joined(after("STRINGS")))) {
      if (IsKnown(choice.text)) AddOnce(entry.choices, choice.text);
    }
    if (!std::ranges::all_of(entry.choices, IsSwitchWord)) ReadAsText(entry);
    return;
  }
  if (!name.empty() && !after("VALUE").empty())
    return Write(name, SetTo(Joined(after("VALUE"))), Variables::kCache);
  if (tracing_ != nullptr) return RecordAct(command, arguments);
  // Only set_property() gives a property several arguments.
  const auto values_of = [&](string_view property) {
    const Arguments rest = after(property);
    return command.name == "set_property" || rest.empty() ? rest : rest.first(1);
  };
  AddDefinitions(command, values_of("COMPILE_DEFINITIONS"));
  AddDefinitions(command, values_of("INTERFACE_COMPILE_DEFINITIONS"));
  AddFlags(command, values_of("COMPILE_FLAGS"));
  AddFlags(command, values_of("COMPILE_OPTIONS"));
}

// An option that is compared with a word is no switch, whatever declared it.
void Interpreter::NoteComparisons(const Command& clause) {
  const std::vector<Word>& words = clause.words;
  for (size_t i = 2; i < words.size(); ++i) {
    if (words[i - 1].text != "STREQUAL" || !IsKnownWord(words[i])) continue;
    const auto option = options_.find(NameIn(words[i - 2].text));
    const std::string word(words[i].text);
    if (option == options_.end() || word.empty() ||
        (words[i].kind == Word::Kind::kUnquoted && variables_.Knows(word)))
      continue;
    AddOnce(option->second->compared_with, word);
    if (!AsConstant(word)) ReadAsText(*option->second);
  }
}

void Interpreter::Message(const Command& command, Arguments arguments) {
  if (tracing_ != nullptr) return Record(Event::Kind::kRefuse);
  budget_.Spend(kStepsOfARemark);
  Items text;
  for (size_t i = 1; i < arguments.size(); ++i)
    text = variables_.Concatenated(text, arguments[i].value);
  project_.refusals.push_back({command.at.location(), variables_.guard, Prose({text})});
}

// Takes an option as it is written.
void Interpreter::DeclareUnreached(const Command& command) {
  const std::vector<Word>& words = command.words;
  const std::string help(words.size() > 1 ? words[1].text : "");
  CacheEntry* option = Declare(command, std::string(words[0].text), {Plain(help)});
  if (option == nullptr || !cut_ || !option->declared.is_false()) return;
  option->result = option->chosen;
  option->default_on = Fact::Constant(words.size() > 2 && AsConstant(words[2].text) == true);
}

// Commands that never ran, such as those for an unlisted platform, still declare and use options.
void Interpreter::SurveyText() {
  absl::flat_hash_set<string_view> used;
  for (const auto& [path, script] : project_.scripts) {
    ForEachCommand(script.commands, [&](const Command& command) {
      if (generated_.Holds(*command.at.file, command.at.begin)) return;
      const bool declares = IsDeclaration(command);
      if (declares && IsIdentifier(command.words[0].text))
        Attempt(command, [&] { DeclareUnreached(command); });
      const bool only_names = command.name == "mark_as_advanced" || command.name == "message" ||
                              command.name == "set_property" || functions_.contains(command.name);
      const size_t first =
          declares ? 2 : (command.name == "set" || command.name == "unset" ? 1 : 0);
      for (size_t i = first; i < command.words.size() && !only_names; ++i) {
        if (command.name == "set" && command.words[i].text == "CACHE") break;
        ForEachIdentifier(command.words[i].text, [&](string_view name) {
          if (options_.contains(name)) used.insert(name);
        });
      }
    });
  }
  for (CacheEntry& option : project_.options)
    option.is_read |= used.contains(option.name) || variables_.WasRead(option.name);
}

}  // namespace tfconfig::cmake
