// Something that one build can have on or off, as its files describe it.
#pragma once

#include "engine/builds/c_macros.h"
#include "engine/catalogue/catalogue.h"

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
  Fact default_on;  // Only matters where it is available.
  Fact available = Fact::Constant(true);
  Fact forced_on;

  std::vector<ControlledMacro> macros;
  std::vector<Remark> remarks;  // Guesses, and what a catalogue cannot say.

  // In Bazel: the names that exist. A flag is among the `options` of each side.
  FeatureNames names;
  std::string value_word;        // For a define that is compared with a word, that word.
  bool is_name_negated = false;  // As in no_nccl_support, which is set when the option is off.
};

// A combination of options that a build refuses, and that is no limit of one of them.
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
  std::vector<std::string> choices;
  std::string default_text;
};

// The options of one build system.
struct Build {
  std::vector<Option> options;
  std::vector<TextOption> values;
  std::vector<Rule> rules;
  std::vector<Remark> left_out;
};

// By the variable of `self`.
std::map<int, size_t> IndexesByVariable(const std::vector<Option>& options);

// Gives each macro to the option that controls it, if one does.
void AssignMacros(const CMacros& macros, std::vector<Option>& options);

// For each option, where it is on if nobody sets anything but the options that it requires.
std::vector<Fact> DefaultStates(const std::vector<Option>& options, Diagram& diagram);

}  // namespace tfconfig::options
