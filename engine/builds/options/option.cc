#include "engine/builds/options/option.h"

#include "absl/strings/str_cat.h"
#include "engine/builds/options/names.h"

namespace tfconfig::options {
namespace {

// For an option that is only for an unlisted platform, such as WebAssembly, no fact can show it.
Option* NamedBeside(const CMacro& macro, const std::map<string_view, Option*>& unavailable) {
  Option* first = nullptr;
  ForEachIdentifier(TextNear(macro.at), [&](string_view name) {
    const auto found = unavailable.find(name);
    if (found != unavailable.end() && (first == nullptr || found->second < first))
      first = found->second;
  });
  return first;
}

bool Controls(const Option& option, const std::string& name, const CMacro& macro) {
  const Fact side = macro.is_set.Implies(option.self) ? option.self : !option.self;
  if (!macro.is_set.Implies(side)) return false;
  // One that adds a bundled library or the tests does not stand for the macros of that project.
  if (!macro.has_project.is_false() && macro.has_project.Implies(side) &&
      IsAboutBuilding(option.name))
    return false;
  // Otherwise it may be a macro for some platform or test, in code that the option happens to
  // guard.
  if (ShareAWord(option.name, name)) return true;
  return !IsAboutBuilding(option.name) &&
         (option.available.Possible() & ~macro.is_set.Possible()) == 0;
}

}  // namespace

std::map<int, size_t> IndexesByVariable(const std::vector<Option>& options) {
  std::map<int, size_t> indexes;
  for (size_t i = 0; i < options.size(); ++i) indexes[options[i].self.variable()] = i;
  return indexes;
}

void AssignMacros(const CMacros& macros, std::vector<Option>& options) {
  const std::map<int, size_t> indexes = IndexesByVariable(options);
  std::map<string_view, Option*> unavailable;
  for (Option& option : options) {
    if (option.available.is_false()) unavailable[option.name] = &option;
  }
  for (const auto& [name, macro] : macros) {
    for (const auto& [value, when] : macro.values) {
      for (const int variable : macro.values.size() > 1 ? when.Variables() : std::set<int>()) {
        if (indexes.contains(variable) && when.Implies(options[indexes.at(variable)].self))
          options[indexes.at(variable)].definitions.push_back(absl::StrCat(name, "=", value));
      }
    }
    // Of the options that control it, the one whose name it is most like, else the innermost.
    Option* owner = nullptr;
    for (const int variable : macro.is_set.Variables()) {
      if (!indexes.contains(variable)) continue;
      Option& option = options[indexes.at(variable)];
      if (Controls(option, name, macro) &&
          (owner == nullptr || Likeness(name, option.name) >= Likeness(name, owner->name)))
        owner = &option;
    }
    if (macro.is_set.is_false()) owner = NamedBeside(macro, unavailable);
    if (owner == nullptr) continue;
    owner->macros.push_back(
        {name, macro.at, !macro.is_set.Implies(owner->self), macro.can_be_zero, macro.has_text});
  }
  // An option with many macros that are unlike it in name guards a whole component, which has them.
  constexpr int kMaxUnlike = 3;
  for (Option& option : options) {
    const auto is_unlike = [&](const ControlledMacro& macro) {
      return !ShareAWord(option.name, macro.name);
    };
    if (std::ranges::count_if(option.macros, is_unlike) > kMaxUnlike)
      std::erase_if(option.macros, is_unlike);
  }
}

std::vector<Fact> DefaultStates(const std::vector<Option>& options, Diagram& diagram) {
  const std::map<int, size_t> indexes = IndexesByVariable(options);
  std::vector<Fact> states(options.size());
  std::vector<bool> is_begun(options.size());  // In a cycle, the one that began it counts as off.
  std::vector<bool> is_done(options.size());
  std::vector<size_t> pending;  // A stack, as a chain of options may be too long for recursion.
  for (size_t i = options.size(); i-- > 0;) pending.push_back(i);
  while (!pending.empty()) {
    const size_t index = pending.back();
    const Option& option = options[index];
    diagram.WorkOn(option.at);
    const Fact is_on = (option.default_on & option.available) | option.forced_on;
    const auto is_required = [&](int variable) {
      return option.available.Implies(diagram.Variable(variable));
    };
    if (!is_begun[index]) {
      is_begun[index] = true;
      for (const int variable : is_on.Variables()) {
        if (indexes.contains(variable) && !is_begun[indexes.at(variable)] && !is_required(variable))
          pending.push_back(indexes.at(variable));
      }
      continue;
    }
    pending.pop_back();
    if (is_done[index]) continue;
    is_done[index] = true;
    states[index] = is_on.Substituted([&](int variable) {
      if (!indexes.contains(variable)) return diagram.Variable(variable);
      return is_required(variable) ? Fact::Constant(true) : states[indexes.at(variable)];
    });
  }
  return states;
}

}  // namespace tfconfig::options
