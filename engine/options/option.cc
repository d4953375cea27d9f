#include "engine/options/option.h"

#include "engine/options/names.h"

namespace tfconfig::options {
namespace {

std::map<int, size_t> IndexesByVariable(const std::vector<Option>& options) {
  std::map<int, size_t> indexes;
  for (size_t i = 0; i < options.size(); ++i) indexes[options[i].self.variable()] = i;
  return indexes;
}

// For an option that is only for an unlisted platform, such as WebAssembly, no fact can show it.
Option* NamedBeside(const CMacro& macro, std::vector<Option>& options) {
  const auto found = std::ranges::find_if(options, [&](const Option& option) {
    return option.available.is_false() && Mentions(macro.at.file->Line(macro.at.line), option.name);
  });
  return found == options.end() ? nullptr : &*found;
}

bool Controls(const Option& option, const std::string& name, const CMacro& macro) {
  if (!macro.is_set.Implies(option.self) && !macro.is_set.Implies(!option.self)) return false;
  // Otherwise it may be a macro for some platform or test, in code that the option happens to
  // guard.
  if (ShareAWord(option.name, name)) return true;
  return !IsAboutBuilding(option.name) &&
         (option.available.Possible() & ~macro.is_set.Possible()) == 0;
}

}  // namespace

void AssignMacros(const CMacros& macros, std::vector<Option>& options) {
  const std::map<int, size_t> indexes = IndexesByVariable(options);
  for (const auto& [name, macro] : macros) {
    // Of the options that control it, the one whose name it is most like, else the innermost.
    Option* owner = nullptr;
    for (const int variable : macro.is_set.Variables()) {
      if (!indexes.contains(variable)) continue;
      Option& option = options[indexes.at(variable)];
      if (Controls(option, name, macro) &&
          (owner == nullptr || Likeness(name, option.name) >= Likeness(name, owner->name)))
        owner = &option;
    }
    if (macro.is_set.is_false()) owner = NamedBeside(macro, options);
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
  const auto state_of = [&](const auto& self, size_t index) -> Fact {
    if (is_begun[index]) return states[index];
    is_begun[index] = true;
    const Option& option = options[index];
    const Fact is_on = (option.default_on & option.available) | option.forced_on;
    const Fact state = is_on.Substituted([&](int variable) {
      const Fact other = diagram.Variable(variable);
      if (!indexes.contains(variable)) return other;
      return option.available.Implies(other) ? Fact::Constant(true)
                                             : self(self, indexes.at(variable));
    });
    return states[index] = state;
  };
  for (size_t i = 0; i < options.size(); ++i) state_of(state_of, i);
  return states;
}

}  // namespace tfconfig::options
