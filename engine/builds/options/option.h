// Something that one build can have on or off, as its files describe it.
#pragma once

#include "engine/builds/cmake/project.h"

namespace tfconfig::options {

struct ControlledMacro {
  std::string name;
  Location at;
  bool is_inverted = false;  // It is set when the option is off.
  bool can_be_zero = false;
  bool has_text = false;
};

struct Option {
  std::string name;  // A define, the label of a flag, or a CMake option.
  Location at;
  std::string help;
  bool is_generated = false;  // By tfconfig. Its facts are then the catalogue's to give.
  bool is_read = true;

  // The facts are over the platform, unknowns, and the `self` of the build's other options.
  Fact self;
  Fact default_on;                           // Only matters where it is available.
  Fact takes_effect = Fact::Constant(true);  // Elsewhere a request for it is ignored.
  Fact demanded = Fact::Constant(true);      // What its Bazel config switches along with it.
  Fact available = Fact::Constant(true);     // Both, and the build does not refuse it.
  Fact forced_on;

  std::vector<ControlledMacro> macros;
  std::vector<std::string> definitions;  // NAME=VALUE, of a macro that has other values too.
  std::vector<Remark> remarks;           // Guesses, and what a catalogue cannot say.

  const cmake::CacheEntry* entry = nullptr;

  // In Bazel: the names that exist, and a value for each side.
  FeatureNames names;
  std::optional<bool> idle_side;       // One that nothing tests, sets or needs.
  std::vector<Remark> config_remarks;  // On the rest of its configs.
  std::string former_define;           // NAME=VALUE: an older way to switch it on.
  bool is_plain = false;   // One setting tests it, and no macro or alias says what that means.
  std::string value_word;  // For a define that is compared with a word, that word.
  bool is_name_negated = false;  // As in no_nccl_support, which is set when the option is off.
};

// A combination of options that a build refuses.
struct Rule {
  Location at;
  Fact holds;
  std::string message;
};

// Something that is not on or off: a choice, a path or other text.
struct TextOption {
  std::string name;
  Location at;
  std::string help;
  SettingType type = SettingType::kText;
  std::vector<std::string> choices;
  bool is_closed = false;  // The build itself refuses any other.
  cmake::Items defaults;
  const cmake::CacheEntry* entry = nullptr;
};

// The options of one build system.
struct Build {
  std::vector<Option> options;
  std::vector<TextOption> values;
  std::vector<Rule> rules;
  std::vector<Remark> left_out;
  std::map<std::string, Fact> stand_ins;  // For each switch that is left out, when it is on.
};

// By the variable of `self`.
std::map<int, size_t> IndexesByVariable(const std::vector<Option>& options);

// Gives each macro to the option that controls it, if one does.
void AssignMacros(const CMacros& macros, std::vector<Option>& options);

// For each option, where it is on if nobody sets anything but the options that it requires.
std::vector<Fact> DefaultStates(const std::vector<Option>& options, Diagram& diagram);

}  // namespace tfconfig::options
