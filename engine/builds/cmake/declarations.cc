// The commands that declare options, and those that refuse a combination of them.
#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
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

bool IsSwitchText(const Item& item) {
  const bool is_word = !item.text.empty() && absl::ascii_isalpha(item.text[0]);
  return is_word && (AsConstant(item.text) || absl::AsciiStrToUpper(item.text) == "AUTO");
}

// Empty unless it is the same text on every machine.
std::string LiteralOf(const Items& value) {
  return value.size() == 1 && IsKnown(value[0].text) && !value[0].text.starts_with("/")
             ? value[0].text
             : "";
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
  const std::string known =
      absl::StrReplaceAll(KnownStart(texts[0].text), {{workspace_ + "/", ""}, {workspace_, "."}});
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
  CacheEntry*& option = options_[name];
  if (option == nullptr) {
    // The line that names it tells more than the one in a helper that declares them all.
    const Command& site =
        call_sites_.empty() || IsKnownWord(command.words[0]) ? command : *call_sites_[0];
    option = &project_.options.emplace_back(CacheEntry{name, Prose(help), site.at.location()});
    option->chosen = diagram_.NewOption(name);
  }
  return option;
}

void Interpreter::DeclareSwitch(CacheEntry& option, Fact default_on) {
  const Fact is_first = variables_.guard & !option.declared;
  if (is_first.is_false()) return;
  option.declared |= is_first;
  option.default_on |= is_first & default_on;
  const Fact entered = std::exchange(variables_.guard, is_first);
  variables_.Set(option.name, {{option.chosen, "ON"}, {!option.chosen, "OFF"}},
                 Variables::Scope::kCache);
  variables_.guard = entered;
  folder_options_[option.chosen.variable()] = &option;
}

void Interpreter::DeclareOption(const Command& command, Arguments arguments) {
  if (arguments.empty()) return;
  CacheEntry* option =
      Declare(command, arguments[0].text(), arguments.size() > 1 ? arguments[1] : Argument());
  if (option == nullptr) return;
  // option() is also misused for paths.
  const std::string initial = arguments.size() > 2 ? arguments[2].text() : "";
  if (IsKnown(initial) && !AsConstant(initial)) {
    option->is_boolean = false;
    option->default_text = LiteralOf(arguments[2].value);
    return variables_.Set(option->name, Plain(UnknownText(option->name)), Variables::Scope::kCache);
  }
  DeclareSwitch(*option, arguments.size() > 2 ? variables_.TruthOf(arguments[2].value) : Fact());
}

void Interpreter::DeclareDependentOption(const Command& command, Arguments arguments) {
  if (arguments.size() < 5) {
    return NoteGap(command, "this option does not have its five arguments");
  }
  CacheEntry* option = Declare(command, arguments[0].text(), arguments[1]);
  if (option == nullptr) return;
  Fact is_offered = Fact::Constant(true);
  for (const Item& condition : variables_.Split(arguments[3].value)) {
    budget_.Spend(10 + condition.text.size());
    const SourceFile text("", absl::StrCat("test(", condition.text, ")"));
    const Script script = Parse(text);
    if (script.error) continue;
    is_offered &= (!condition.when) | Holds(variables_.Expand(script.commands[0].words));
  }
  DeclareSwitch(*option, variables_.TruthOf(arguments[2].value));
  const Fact entered = std::exchange(variables_.guard, variables_.guard & !is_offered);
  variables_.Set(option->name, arguments[4].value, Variables::Scope::kCache);
  variables_.guard = entered;
}

void Interpreter::DeclareCacheEntry(const Command& command, Arguments arguments,
                                    size_t cache_word) {
  const std::string name = arguments[0].text();
  const Items value = Joined(arguments.subspan(1, cache_word - 1));
  const std::string type = arguments[cache_word + 1].text();
  if (type == "INTERNAL" || arguments.back().text() == "FORCE")
    return variables_.Set(name, value, Variables::Scope::kCache);
  CacheEntry* option = Declare(command, name, arguments[cache_word + 2]);
  if (option == nullptr) return;
  option->is_cache_entry = true;
  if (IsStringType(type)) option->initial_text = LiteralOf(value);
  const bool is_switch =
      IsStringType(type) && !value.empty() && std::ranges::all_of(value, IsSwitchText);
  const bool is_auto = is_switch && !AsConstant(value[0].text);
  if (is_auto || (type != "BOOL" && !is_switch)) option->default_text = LiteralOf(value);
  if (type == "BOOL" || is_switch)
    return DeclareSwitch(*option, is_auto ? Fact() : variables_.TruthOf(value));
  if (!option->declared.is_false()) return;
  DeclareValue(*option, value);
}

void Interpreter::DeclareValue(CacheEntry& option, const Items& initial) {
  option.is_boolean = false;
  const Fact is_changed = diagram_.Unknown(option.name, option.name);
  Items either = {{is_changed, UnknownText(option.name)}};
  for (const Item& item : initial) either.push_back({item.when & !is_changed, item.text});
  variables_.Set(option.name, either, Variables::Scope::kCache);
}

void Interpreter::DeclareGenerated(const Command& command) {
  const Output* module =
      catalogue_ == nullptr ? nullptr : catalogue_->FindOutput(OutputKind::kCmake);
  if (module == nullptr || command.at.file->name() != module->path ||
      variables_.guard.Implies(has_module_))
    return;
  has_module_ |= variables_.guard;
  for (const Feature& feature : catalogue_->features) {
    if (!feature.builds.cmake) continue;
    CacheEntry* option = Declare(command, feature.names.cmake, {Plain("")});
    if (option == nullptr) return;
    option->is_generated = true;
    DeclareSwitch(*option, {});
  }
  for (const Selection* selection : catalogue_->CommittedSettings()) {
    if (!selection->builds.cmake) continue;
    CacheEntry* option = Declare(command, selection->cmake, {Plain("")});
    if (option == nullptr) return;
    option->is_generated = true;
    DeclareValue(*option,
                 Plain(selection->Spelled(BuildSystem::kCmake, selection->defaults.back().text)));
  }
}

void Interpreter::SetProperty(const Command& command, Arguments arguments) {
  const auto after = [&](string_view word) {
    const auto found = std::ranges::find(arguments, word, &Argument::text);
    return found == arguments.end() ? Arguments() : Arguments(found + 1, arguments.end());
  };
  // Only set_property() gives a property several arguments.
  const auto values_of = [&](string_view property) {
    const Arguments rest = after(property);
    return command.name == "set_property" || rest.empty() ? rest : rest.first(1);
  };
  AddDefinitions(command, values_of("COMPILE_DEFINITIONS"));
  AddDefinitions(command, values_of("INTERFACE_COMPILE_DEFINITIONS"));
  AddFlags(command, values_of("COMPILE_FLAGS"));
  AddFlags(command, values_of("COMPILE_OPTIONS"));
  const auto option = options_.find(after("CACHE").empty() ? "" : after("CACHE")[0].text());
  if (option == options_.end() || after("STRINGS").empty()) return;
  CacheEntry& entry = *option->second;
  entry.choices.clear();
  bool has_other_words = false;
  for (const Item& choice : variables_.Split(Joined(after("STRINGS")))) {
    if (!IsKnown(choice.text)) continue;
    entry.choices.push_back(choice.text);
    has_other_words |= !AsConstant(choice.text) && !IsSwitchText(choice);
  }
  // Its default made it look like a switch, as with OFF among "OFF thin full".
  if (has_other_words && entry.is_boolean && !entry.initial_text.empty()) {
    entry.default_text = entry.initial_text;
    DeclareValue(entry, Plain(entry.initial_text));
  }
}

void Interpreter::Message(const Command& command, Arguments arguments) {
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
  for (const auto& [path, script] : scripts_) {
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
