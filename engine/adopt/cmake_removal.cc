#include "engine/adopt/cmake_removal.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "engine/base/words.h"

namespace tfconfig::adopt {
namespace {

using cmake::Command;
using cmake::Event;
using cmake::Step;

bool IsDefinition(const Command& command) {
  return (command.name == "function" || command.name == "macro") && !command.words.empty();
}

bool HasWord(const Command& command, string_view word) {
  return Contains(command.words, word, &cmake::Word::text);
}

bool IsPrint(const Command& command) {
  return command.name == "message" &&
         (command.words.empty() || !absl::EndsWith(command.words[0].text, "_ERROR"));
}

// The variable or the helper that a command does nothing but make. Else empty.
std::string ProductOf(const Command& command) {
  if (command.words.empty() || HasWord(command, "CACHE") || HasWord(command, "PARENT_SCOPE"))
    return "";
  std::string first(command.words[0].text);
  if (IsDefinition(command)) {
    // Any other may be meant for the project's users too.
    bool declares = first.starts_with("_");
    cmake::ForEachCommand(command.body, [&](const Command& inner) {
      declares |= inner.name.ends_with("option") || HasWord(inner, "CACHE");
    });
    return declares ? absl::AsciiStrToLower(first) : "";
  }
  if (command.name == "set" || command.name == "unset") return first;
  return command.name == "list" && first == "APPEND" && command.words.size() > 1
             ? std::string(command.words[1].text)
             : "";
}

}  // namespace

CmakeRemoval::CmakeRemoval(const cmake::Project& project, const Taken& taken,
                           const OtherMentions& mentions, bool is_tidy)
    : project_(project),
      trace_(project.trace),
      taken_(taken),
      mentions_(mentions),
      events_of_(trace_.steps.size()) {
  const auto widen = [&](int step, Range more) {
    if (step == Step::kNone) return;
    Range& range = events_of_[step];
    range = {std::min(range.begin, more.begin), std::max(range.end, more.end)};
  };
  for (size_t i = 0; i < trace_.events.size(); ++i) widen(trace_.events[i].step, {i, i + 1});
  for (size_t step = trace_.steps.size(); step-- > 0;)
    widen(trace_.steps[step].parent, events_of_[step]);
  RemoveWhatIsTaken();
  do {
    for (const auto& [path, script] : project_.scripts) CollapseBody(script.commands);
  } while (is_tidy && RemoveOrphans());
  MarkSteps();
}

bool CmakeRemoval::IsTaken(const Event& event) const {
  switch (event.kind) {
    case Event::Kind::kDeclare:
    case Event::Kind::kAnnotate: return taken_.options.contains(event.name);
    case Event::Kind::kWrite: {
      const auto option = taken_.overruled.find(event.name);
      if (event.level < 0 || option == taken_.overruled.end()) return false;
      // A limit only turns it off. Other code spells it anew, for a reader that may not be seen.
      return taken_.old_names.contains(option->second) ||
             std::ranges::all_of(event.value, [](const cmake::Item& item) {
               return cmake::AsConstant(item.text) == false;
             });
    }
    case Event::Kind::kRefuse: {
      const Span& at = trace_.steps[event.step].command->at;
      return taken_.refusals.contains({at.file->name(), at.location().line});
    }
    default: return false;
  }
}

// Whether a macro or a loop writes the variable only for its own use.
bool CmakeRemoval::IsScratch(size_t index, int step) {
  const Event& write = trace_.events[index];
  const Command& command = *trace_.steps[write.step].command;
  if (write.step == step || write.level <= cmake::Variables::kCache ||
      cmake::IsReadByCmakeItself(write.name) ||
      !(HasWord(command, write.name) || command.name == "cmake_parse_arguments") ||
      taken_.probed.contains(write.name))
    return false;
  if (accesses_.empty()) {
    for (size_t i = 0; i < trace_.events.size(); ++i) {
      const Event& event = trace_.events[i];
      if (event.kind == Event::Kind::kRead || event.kind == Event::Kind::kWrite)
        accesses_[event.name].push_back(i);
    }
  }
  const std::vector<size_t>& all = accesses_[write.name];
  for (auto next = std::ranges::lower_bound(all, events_of_[step].end); next != all.end(); ++next) {
    const Event& event = trace_.events[*next];
    if (event.kind == Event::Kind::kRead) return false;
    if (trace_.steps[event.step].command->name != "list") break;
  }
  return true;
}

// Whether all that it does is now the catalogue's to do.
bool CmakeRemoval::CanGo(int step) {
  const auto [begin, end] = events_of_[step];
  std::set<std::string> declared;
  for (size_t i = begin; i < end; ++i) {
    const Event& event = trace_.events[i];
    if (event.kind == Event::Kind::kDeclare) {
      const auto old = taken_.old_names.find(event.name);
      declared.insert({event.name, old == taken_.old_names.end() ? event.name : old->second});
    }
    if (IsTaken(event) || event.kind == Event::Kind::kRead) continue;
    // What a loop prints may be about anything. The module prints what a helper did.
    if (event.kind == Event::Kind::kPrint && trace_.steps[event.step].command->name == "message" &&
        trace_.steps[step].command->body.empty())
      continue;
    if (event.kind != Event::Kind::kWrite) return false;
    const bool is_own = event.level > trace_.steps[step].level ||
                        (event.level >= 0 && declared.contains(event.name));
    if (!is_own && !IsScratch(i, step)) return false;
  }
  return true;
}

void CmakeRemoval::RemoveWhatIsTaken() {
  std::map<const Command*, bool> can_go;
  for (const Event& event : trace_.events) {
    if (event.step == Step::kNone || !IsTaken(event)) continue;
    if (event.kind == Event::Kind::kWrite) overrides_.insert(trace_.steps[event.step].command);
    for (int step = event.step; step != Step::kNone; step = trace_.steps[step].parent) {
      const Command& command = *trace_.steps[step].command;
      if (!event.name.empty())
        AddOnce(options_[&command],
                event.kind == Event::Kind::kWrite ? taken_.overruled.at(event.name) : event.name);
      if (command.name != "if" && command.name != "include") can_go.emplace(&command, true);
    }
  }
  std::set<const Command*> has_run;
  for (int step = 0; step < std::ssize(trace_.steps); ++step) {
    const auto entry = can_go.find(trace_.steps[step].command);
    has_run.insert(trace_.steps[step].command);
    if (entry != can_go.end() && entry->second && trace_.steps[step].round == 0)
      entry->second = CanGo(step);
  }
  for (auto& [command, is_free] : can_go) {
    cmake::ForEachCommand(command->body, [&, &is_free = is_free](const Command& inner) {
      is_free &= has_run.contains(&inner) || inner.name.starts_with("else") || inner.name == "if";
    });
  }
  for (const Command* command : taken_.shared) can_go.erase(command);
  // Files that were not followed may still call a helper.
  for (const auto& [path, script] : project_.scripts) {
    cmake::ForEachCommand(script.commands, [&](const Command& command) {
      if (!IsDefinition(command) ||
          !mentions_.contains(absl::AsciiStrToLower(command.words[0].text)))
        return;
      cmake::ForEachCommand(command.body, [&](const Command& inner) { can_go.erase(&inner); });
    });
  }
  // Inside a call that goes, the helper's own commands can stay for its other callers.
  std::vector<bool> is_inside(trace_.steps.size());
  for (size_t step = 0; step < trace_.steps.size(); ++step) {
    const auto& [command, parent, level, round] = trace_.steps[step];
    is_inside[step] = parent != Step::kNone && is_inside[parent];
    const auto entry = can_go.find(command);
    if (is_inside[step] || entry == can_go.end() || !entry->second) continue;
    is_inside[step] = true;
    gone_.insert(command);
  }
}

// Whether something in it goes, and nothing is left.
bool CmakeRemoval::CollapseBody(const std::vector<Command>& body) {
  size_t gone = 0;
  size_t prints = 0;
  bool overrules = false;
  for (const Command& command : body) {
    gone += Collapse(command) ? 1 : 0;
    prints += !Removes(command) && IsPrint(command) ? 1 : 0;
    overrules |= Removes(command) && overrides_.contains(&command);
  }
  // A message beside an override explains it, as the module now does.
  if (!overrules || gone + prints < body.size()) return gone > 0 && gone == body.size();
  for (const Command& command : body) gone_.insert(&command);
  return true;
}

bool CmakeRemoval::Collapse(const Command& command) {
  if (Removes(command)) return true;
  if (command.name != "if") {
    if (CollapseBody(command.body) && !IsDefinition(command)) gone_.insert(&command);
    return Removes(command);
  }
  std::vector<bool> is_emptied;
  is_emptied.reserve(command.body.size());
  for (const Command& clause : command.body) is_emptied.push_back(CollapseBody(clause.body));
  size_t kept = command.body.size();
  while (kept > 0 && (is_emptied[kept - 1] || command.body[kept - 1].body.empty())) --kept;
  if (std::find(is_emptied.begin() + static_cast<int>(kept), is_emptied.end(), true) ==
      is_emptied.end())
    return false;
  for (size_t i = std::max<size_t>(kept, 1); i < command.body.size(); ++i)
    gone_.insert(&command.body[i]);
  if (kept == 0) gone_.insert(&command);
  return kept == 0;
}

bool CmakeRemoval::RemoveOrphans() {
  std::set<std::string> lost;  // What the removed commands name.
  std::set<std::string> used;
  std::multimap<std::string, const Command*> makers;
  const auto visit = [&](const auto& self, const std::vector<Command>& commands,
                         bool is_gone) -> void {
    for (const Command& command : commands) {
      const bool goes = is_gone || Removes(command);
      const std::string product = goes ? "" : ProductOf(command);
      if (!product.empty()) makers.emplace(product, &command);
      std::set<std::string>& names = goes ? lost : used;
      names.insert(command.name);
      for (const cmake::Word& word : command.words) {
        ForEachIdentifier(word.text, [&](string_view name) {
          if (!absl::EqualsIgnoreCase(name, product)) names.emplace(name);
        });
      }
      self(self, command.body, goes);
    }
  };
  for (const auto& [path, script] : project_.scripts) visit(visit, script.commands, false);
  bool has_removed = false;
  for (const auto& [name, command] : makers) {
    if (!lost.contains(name) || used.contains(name) || mentions_.contains(name) ||
        taken_.probed.contains(name) || cmake::IsReadByCmakeItself(name) ||
        taken_.shared.contains(command) ||
        Contains(project_.options, name, &cmake::CacheEntry::name))
      continue;
    has_removed |= gone_.insert(command).second;
  }
  return has_removed;
}

void CmakeRemoval::MarkSteps() {
  // The commands of a clause that goes are steps of the if().
  std::set<const Command*> all = gone_;
  for (const Command* command : gone_)
    cmake::ForEachCommand(command->body, [&](const Command& inner) { all.insert(&inner); });
  is_gone_.resize(trace_.steps.size());
  for (size_t step = 0; step < trace_.steps.size(); ++step)
    is_gone_[step] = Removes(trace_.steps[step].parent) || all.contains(trace_.steps[step].command);
}

std::vector<std::string> CmakeRemoval::OptionsOf(const Command& command) const {
  std::vector<std::string> names;
  const auto add = [&](const Command& one) {
    const auto found = options_.find(&one);
    if (found == options_.end()) return;
    for (const std::string& name : found->second) AddOnce(names, name);
  };
  add(command);
  cmake::ForEachCommand(command.body, add);
  return names;
}

}  // namespace tfconfig::adopt
