// Much of a large project's work, such as writing pkg-config files, has no bearing on its options.
// A statement that can only compute, and has taken long, is no longer run: its results are unknown.
#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "engine/base/words.h"
#include "engine/builds/cmake/interpreter.h"

namespace tfconfig::cmake {
namespace {

constexpr int kMaxCallDepth = 8;

// It names the statement in an edited file too.
std::string KeyOfStatement(const Command& command) {
  return absl::StrCat(command.at.file->name(), ":", TextOf(command.at));
}

// The word that holds the variable which set(), list() or string() writes.
std::optional<size_t> TargetOf(const std::string& command, const std::vector<std::string>& words) {
  if (words.size() < 2) return words.empty() ? std::nullopt : std::optional<size_t>(0);
  if (command == "set" || command == "unset" || command == "get_filename_component") return 0;
  const std::string& action = words[0];
  if (command == "list") {
    constexpr string_view kQuestions[] = {"LENGTH", "GET", "FIND", "JOIN", "SUBLIST"};
    return Contains(kQuestions, action) ? words.size() - 1 : 1;
  }
  return Interpreter::OutputOfString(words);
}

}  // namespace

void Interpreter::AddReachOfCall(const Command& site, int depth, Reach& reach) const {
  const Command& definition = *functions_.at(site.name);
  Reach inner;
  inner.only_computes = depth < kMaxCallDepth;
  const bool is_macro = definition.name == "macro";
  for (const Command& command : definition.body) AddReach(command, depth + 1, !is_macro, inner);
  reach.only_computes &= inner.only_computes;
  reach.may_refuse |= inner.may_refuse;
  reach.bears_on_targets |= inner.bears_on_targets;
  reach.mentions.merge(inner.mentions);
  reach.cache_writes.merge(inner.cache_writes);
  (is_macro ? reach.parent_writes : reach.writes).merge(inner.parent_writes);
  if (is_macro) reach.writes.merge(inner.writes);
  if (!inner.writes_what_it_is_given) return;
  for (const Word& word : site.words) {
    if (IsIdentifier(word.text)) reach.writes.emplace(word.text);
  }
}

// `is_enclosed` if it is inside a loop or a function that belongs to the statement.
void Interpreter::AddReach(const Command& command, int depth, bool is_enclosed,
                           Reach& reach) const {
  if (!reach.only_computes) return;
  const std::string& name = command.name;
  reach.bears_on_targets |=
      name.starts_with("add_") || name.starts_with("target_") || name == "install";
  std::vector<std::string> words;
  for (const Word& word : command.words) {
    words.emplace_back(word.text);
    ForEachIdentifier(word.text, [&](string_view part) { reach.mentions.emplace(part); });
  }
  const auto writes = [&](size_t index) {
    if (index >= words.size()) return;
    reach.only_computes &= !IsReadByCmakeItself(words[index]);
    if (Contains(words, "CACHE")) {
      reach.only_computes &= IsIdentifier(words[index]) && Contains(words, "INTERNAL");
      reach.cache_writes.insert(words[index]);
    } else if (!IsIdentifier(words[index])) {
      reach.writes_what_it_is_given = true;
      reach.only_computes &= depth > 0;
    } else {
      (words.back() == "PARENT_SCOPE" ? reach.parent_writes : reach.writes).insert(words[index]);
    }
  };
  constexpr string_view kFlow[] = {
      "if", "elseif", "else", "foreach", "while", "block", "cmake_parse_arguments"};
  constexpr string_view kWriters[] = {"set", "unset", "list", "string", "get_filename_component"};
  if (Contains(kWriters, name)) {
    writes(TargetOf(name, words).value_or(0));
  } else if (name == "message") {
    reach.may_refuse |= !words.empty() && words[0].ends_with("_ERROR");
  } else if (name == "return" || name == "break" || name == "continue") {
    reach.only_computes &= is_enclosed && (name != "return" || depth > 0);
  } else if (HandlerOf(name) == &Interpreter::SetProperty) {
    reach.only_computes &= std::ranges::none_of(words, [](const std::string& word) {
      return word == "CACHE" || absl::StrContains(word, "COMPILE_");
    });
  } else if (Contains(kFlow, name)) {
    reach.only_computes &= name != "cmake_parse_arguments" || depth > 0;
  } else if (name == "include") {
    reach.only_computes &= words.size() == 1 && IsIdentifier(words[0]) &&
                           (words[0].starts_with("CMake") || words[0].starts_with("Check"));
  } else if (HandlerOf(name) != nullptr) {
    reach.only_computes = false;
  } else if (functions_.contains(name)) {
    AddReachOfCall(command, depth, reach);
  } else {
    for (const size_t index : OutputsOf(name, words)) writes(index);
  }
  for (const Command& inner : command.body)
    AddReach(inner, depth, is_enclosed || name == "foreach" || name == "while", reach);
}

void Interpreter::Judge(const Command& command, Statement& statement) {
  if (std::exchange(statement.is_judged, true) && (!statement.is_spared || HasStepsToSpare()))
    return;
  statement.is_spared = false;
  Reach reach;
  AddReach(command, 0, false, reach);
  budget_.Spend(10 * reach.mentions.size());
  const auto is_option = [&](const std::string& name) {
    return options_.contains(name) || RequestOf(name) != nullptr;
  };
  const auto has_option = [&](const std::set<std::string>& names) {
    return std::ranges::any_of(names, is_option);
  };
  if (!reach.only_computes || has_option(reach.writes) || has_option(reach.parent_writes) ||
      has_option(reach.cache_writes) || (reach.may_refuse && has_option(reach.mentions)))
    return;
  statement.is_spared = stock_ && reach.bears_on_targets && HasStepsToSpare();
  if (statement.is_spared) return;
  std::erase_if(reach.mentions, [&](const std::string& name) { return !is_option(name); });
  statement.shortcut = std::move(reach);
  project_.shortcuts.insert(KeyOfStatement(command));
}

bool Interpreter::HasStepsToSpare() const {
  return budget_.left() > caps::kCmakeSteps / 2 &&
         diagram_.steps_left() > 3 * caps::kDiagramSteps / 2;
}

bool Interpreter::IsDeclaring() const {
  return !call_sites_.empty() && std::ranges::any_of(call_sites_, [&](const Command* site) {
    return declaring_helpers_.contains(site->name);
  });
}

bool Interpreter::HasTakenLong(const Command& command, int64_t steps) {
  if (IsDeclaring()) return false;
  Statement& statement = statements_[&command];
  if (steps > caps::kCmakeStatementSteps && (tracing_ == nullptr || tracing_->finds_shortcuts))
    Judge(command, statement);
  return statement.shortcut.has_value();
}

void Interpreter::ExecuteStatement(const Command& command) {
  const bool is_compound = command.name == "if" || command.name == "foreach" ||
                           (command.body.empty() && functions_.contains(command.name));
  if (!is_compound || IsDeclaring()) return Execute(command);
  const auto [entry, is_new] = statements_.try_emplace(&command);
  Statement& statement = entry->second;
  if (is_new && tracing_ != nullptr && tracing_->shortcuts.contains(KeyOfStatement(command)))
    Judge(command, statement);
  if (!HasTakenLong(command, statement.steps)) {
    const int64_t left = StepsLeft();
    Execute(command);
    if (!cut_) statement.steps += left - StepsLeft();
    if (!statement.shortcut) return;  // A loop can end early.
  }
  const std::vector<Argument> arguments = variables_.Expand(command.words);
  RecordAct(command, arguments);
  if (stock_ && statement.shortcut->bears_on_targets)
    stock_->NoteSupplier(Supplier::Kind::kAnything, "");
  for (const std::string& name : statement.shortcut->mentions) variables_.Read(name);
  for (const std::string& name : statement.shortcut->writes) Forget(name, arguments);
  for (const std::string& name : statement.shortcut->parent_writes)
    WriteToParent(name, SetTo(Plain(UnknownText(name, "shortcut"))));
  for (const std::string& name : statement.shortcut->cache_writes)
    Write(name, SetTo(Plain(UnknownText(name, "shortcut"))), Variables::kCache);
}

}  // namespace tfconfig::cmake
